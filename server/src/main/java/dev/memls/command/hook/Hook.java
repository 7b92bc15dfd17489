package dev.memls.command.hook;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.memls.command.hook.SessionLog.Note;
import dev.memls.engine.Engine;
import dev.memls.host.Host;
import dev.memls.host.Hosts;
import dev.memls.host.hook.HookEvent;
import dev.memls.host.hook.HookFormat;
import dev.memls.host.hook.Payload;
import dev.memls.project.Project;
import dev.memls.project.Roots;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Answers one event of an agent. The slow part, {@link #look}, notes nothing as told, so it can be
 * given up at any time.
 */
public final class Hook {
  private final HookFormat format;
  private final HookEvent event;
  private final Project project;
  private final SessionLog log;
  private final Listener listener;
  private final List<Moment> own;
  private final List<Moment> owed;

  private Hook(HookFormat format, HookEvent event, Project project, Path folder)
      throws IOException {
    this.format = format;
    this.event = event;
    this.project = project;
    this.log = new SessionLog(project.root(), event.session());
    followSession(folder);
    String model =
        event.subagent().isEmpty() ? log.first(Note.SUBAGENT).orElse("main") : event.subagent();
    this.listener =
        new Listener(
            new SessionLog(project.root(), model + "-" + event.session()), project, folder);
    this.own = followModel(folder);
    this.owed =
        isHeard() ? listener.log.all(Note.OWED).stream().map(Moment::read).toList() : List.of();
    log.save();
    listener.log.save();
  }

  /** Empty if the event needs no answer, as most do. */
  public static Optional<Hook> of(HookFormat format, byte[] json, Path workingFolder)
      throws IOException {
    HookEvent event = format.read(Payload.read(json));
    if (event.kind() == HookEvent.Kind.OTHER) {
      return Optional.empty();
    }
    Path folder = workingFolder.resolve(event.folder());
    var project = new Project(Roots.of(folder, List.of(folder)));
    return Roots.isNoProject(project.root())
        ? Optional.empty()
        : Optional.of(new Hook(format, event, project, folder))
            .filter(hook -> !hook.own.isEmpty() || !hook.owed.isEmpty());
  }

  private void followSession(Path folder) {
    if (log.all(Note.STARTED).isEmpty()) {
      log.add(Note.STARTED, String.valueOf(Instant.now().toEpochMilli()));
      log.add(Note.FOLDER, project.pathOf(folder));
    }
    if (EnumSet.of(HookEvent.Kind.DELEGATE, HookEvent.Kind.RETURN, HookEvent.Kind.STOP)
        .contains(event.kind())) {
      log.clear(Note.SUBAGENT);
    }
    if (event.kind() == HookEvent.Kind.DELEGATE) {
      log.add(Note.SUBAGENT, String.valueOf(Instant.now().toEpochMilli()));
    }
  }

  private List<Moment> followModel(Path folder) {
    return switch (event.kind()) {
      case START -> {
        listener.log.clear(Note.TOLD);
        yield List.of(Moment.START);
      }
      case COMPACT, DELEGATE -> {
        listener.log.clear(Note.TOLD);
        listener.log.add(Note.OWED, Moment.START.written());
        yield List.of();
      }
      case RESUME -> List.of(Moment.START);
      case STOP -> List.of(Moment.STOP);
      case READ, EDIT, SHELL -> new TouchedFiles(project, log, listener, event).in(folder);
      case RETURN, OTHER -> List.of();
    };
  }

  /** Whether an answer to this event reaches the model. */
  private boolean isHeard() {
    return event.kind() != HookEvent.Kind.COMPACT && event.kind() != HookEvent.Kind.DELEGATE;
  }

  /** Also at what earlier events left unanswered, though context alone puts off no stop. */
  private List<Moment> moments() {
    return Stream.concat(owed.stream().filter(moment -> !own.contains(Moment.STOP)), own.stream())
        .distinct()
        .toList();
  }

  public List<Message> look() throws IOException {
    List<Moment> moments = moments();
    Host host = Hosts.withId(format.id()).orElseThrow();
    var session = new Session(new Engine(project.root()), log);
    if (log.all(Note.SURVEYED).isEmpty()) {
      session.survey(host, Moment.edited(Stream.concat(owed.stream(), own.stream()).toList()));
    }
    var messages = new ArrayList<Message>();
    if (moments.contains(Moment.START)) {
      messages.add(AtStart.message(session, listener));
    }
    messages.add(
        new AfterTool(session, listener, host, event)
            .message(moments.stream().filter(moment -> !moment.path().isEmpty()).toList()));
    if (moments.contains(Moment.STOP)) {
      messages.addAll(new AtStop(session, listener).messages());
    }
    log.save();
    return messages;
  }

  /** The JSON to print; empty if there is nothing to say. */
  public String answer(List<Message> messages) throws IOException {
    moments().forEach(moment -> listener.log.remove(Note.OWED, moment.written()));
    String text =
        listener.log.alone(
            () ->
                messages.stream()
                    .map(message -> message.tell(listener))
                    .filter(not(String::isEmpty))
                    .collect(joining("\n\n")));
    return text.isEmpty() ? "" : format.reply(event, text);
  }

  /**
   * The answer when there was no look, so that silence does not pass for a clean result. The next
   * event tries once more.
   */
  public String giveUp(String why) throws IOException {
    owed.forEach(moment -> listener.log.remove(Note.OWED, moment.written()));
    own.forEach(moment -> listener.log.add(Note.OWED, moment.written()));
    boolean stops = own.contains(Moment.STOP);
    String since =
        log.first(Note.HEAD).map(commit -> " --since " + commit.substring(0, 12)).orElse("");
    String text =
        stops
            ? "memls %s, so it has not checked the project's memory against this session's changes. Run `%s check%s`."
                .formatted(why, Listener.memls(), since)
            : "memls %s, so it has not checked the project's memory yet. It will try again at your next step."
                .formatted(why);
    String key = stops ? "gave-up-at-stop" : "gave-up";
    String said =
        listener.log.alone(
            () -> {
              boolean isNews = !listener.log.has(Note.STOPPED, key);
              listener.log.add(Note.STOPPED, key);
              return isNews ? text : "";
            });
    return said.isEmpty() ? "" : format.reply(event, said);
  }
}
