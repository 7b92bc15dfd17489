package dev.memls.lsp.feature;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.memls.command.Result;
import dev.memls.command.UseCase;
import dev.memls.command.Written;
import dev.memls.command.check.Anchors;
import dev.memls.command.check.Review;
import dev.memls.command.setup.AuditSkill;
import dev.memls.command.write.ActionEdits;
import dev.memls.lsp.protocol.Client;
import dev.memls.lsp.protocol.PositionMapper;
import dev.memls.lsp.protocol.Progress;
import dev.memls.lsp.protocol.Uris;
import dev.memls.lsp.workspace.EditorProject;
import dev.memls.lsp.workspace.FileView;
import dev.memls.lsp.workspace.Workspace;
import dev.memls.platform.Failure;
import dev.memls.platform.Json;
import dev.memls.platform.UserFolders;
import dev.memls.text.Sha256;
import dev.memls.text.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.MessageType;
import org.jspecify.annotations.Nullable;

/** Runs {@code workspace/executeCommand}. */
public final class Commands {
  /** Opens the first of some places. A client with code of its own can list them all. */
  static final String SHOW = "memls.show";

  /** Opens the diff of an {@code entry}'s drifted evidence as a document. */
  static final String REVIEW = "memls.review";

  /** Makes an action's edits, for a client that takes only commands as actions. */
  static final String EDIT = "memls.edit";

  /** Lists the findings and the unverified passages, or gives one of them in full. */
  static final String QUEUE = "memls.queue";

  /** Chooses the passage at {@code entry} as the one for which code is selected next. */
  static final String CHOOSE = "memls.choose";

  /** Makes the citation {@code evidence} evidence of the chosen passage. */
  static final String EVIDENCE = "memls.evidence";

  /** Gives the text that has an agent audit the project. */
  static final String PROMPT = "memls.prompt";

  /** Takes back the last write that was made through the editor. */
  static final String UNDO = "memls.undo";

  /** An argument that lenses and actions add, since a client drops the result of those. */
  private static final String ANNOUNCE = "announce";

  private static final Pattern PLACE = Pattern.compile("((?:file|untitled):.*)#L([1-9]\\d{0,8})");

  private static final int LONGEST_MESSAGE = 300;

  private final Client client;
  private final Workspace workspace;

  public Commands(Client client, Workspace workspace) {
    this.client = client;
    this.workspace = workspace;
  }

  public static List<String> ids() {
    return Stream.concat(
            Stream.of(UseCase.values()).map(UseCase::id),
            Stream.of(SHOW, EDIT, QUEUE, CHOOSE, EVIDENCE, PROMPT, UNDO))
        .toList();
  }

  public static boolean writes(String id, List<Object> arguments) {
    if (UseCase.CHECK.id().equals(id)) {
      return arguments.stream()
          .anyMatch(options -> options instanceof JsonObject given && given.has("fix"));
    }
    return List.of(EDIT, EVIDENCE, UNDO).contains(id)
        || Stream.of(UseCase.values()).anyMatch(known -> known.id().equals(id) && known.mayWrite());
  }

  /** A command for a lens or an action. */
  static Command of(String title, String id, FileView view, Map<String, ?> options) {
    var arguments = new LinkedHashMap<String, Object>(options);
    arguments.put("uri", view.uri());
    arguments.put(ANNOUNCE, true);
    return new Command(title, id, List.of(arguments));
  }

  /** A file can have a thousand such lenses, so each place is one short string: {@code URI#L12}. */
  static Command show(String title, List<Location> locations) {
    return new Command(
        title,
        SHOW,
        locations.stream()
            .<Object>map(
                place -> place.getUri() + "#L" + (place.getRange().getStart().getLine() + 1))
            .toList());
  }

  public Optional<Object> execute(String id, List<Object> arguments) {
    Object first = arguments.isEmpty() ? null : arguments.get(0);
    if (id.equals(SHOW)) {
      return open(first);
    }
    boolean bare = first == null || first instanceof JsonNull;
    if (arguments.size() > 1 || !(bare || first instanceof JsonObject)) {
      throw Failure.cannot(id + " takes one JSON object, or nothing.");
    }
    JsonObject options = first instanceof JsonObject given ? given.deepCopy() : new JsonObject();
    boolean quiet = new JsonPrimitive(false).equals(options.get(ANNOUNCE));
    boolean announce = new JsonPrimitive(true).equals(options.remove(ANNOUNCE)) || bare;
    try {
      EditorProject project = workspace.projectFor(string(options.remove("uri")));
      return Optional.of(
          Progress.during(client, id, () -> run(project, id, options, announce, quiet)));
    } catch (Failure e) {
      if (bare) {
        client.say(MessageType.Error, e.getMessage());
      }
      throw e;
    }
  }

  private static @Nullable String string(@Nullable Object value) {
    return value instanceof JsonPrimitive given ? given.getAsString() : null;
  }

  private Object run(
      EditorProject project, String id, JsonObject options, boolean announce, boolean quiet) {
    Result result =
        switch (id) {
          case REVIEW -> {
            // Callers also send the keys of confirm, such as "citation".
            options.keySet().retainAll(List.of("paths", "since", "entry"));
            yield review(project, read(id, options, Review.Options.class), !quiet);
          }
          case EDIT -> read(id, options, ActionEdits.class).apply(project.engine());
          case QUEUE -> queue(project, read(id, options, WorkQueue.Options.class));
          case CHOOSE ->
              ChosenPassage.choose(project, read(id, options, ChosenPassage.Options.class));
          case EVIDENCE ->
              ChosenPassage.verify(project, read(id, options, ChosenPassage.Options.class));
          case PROMPT -> new Said("In " + project.root() + ":\n\n" + AuditSkill.prompt());
          case UNDO -> project.lastWrites().undo(project.engine());
          default -> useCase(id).run(project.engine(), read(id, options, useCase(id).options()));
        };
    if (announce && !id.equals(REVIEW) && !id.equals(EDIT)) {
      announce(id.substring(id.indexOf('.') + 1) + ".txt", result.report());
    }
    if (result instanceof Written<?>) {
      workspace.changedOnDisk();
    }
    return toGson(result);
  }

  private static <T> T read(String id, JsonObject options, Class<T> type) {
    return Json.read(options.toString(), type, id);
  }

  /** A result that is only a text. */
  record Said(String message) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return message;
    }
  }

  /** An item that is shown is also the one for which code is selected next. */
  private static Result queue(EditorProject project, WorkQueue.Options options) {
    if (options.id() == null) {
      return WorkQueue.of(project);
    }
    QueueItem item =
        WorkQueue.find(project, options)
            .orElseThrow(() -> Failure.refused("That item is settled, or its words have changed."));
    item.passage().ifPresent(entry -> project.choose(item.subject().file(), entry));
    return ItemDetail.of(project, item);
  }

  /** A record as the command line prints it, in the form that LSP4J sends. */
  static JsonElement toGson(Object value) {
    return JsonParser.parseString(Json.compact(value));
  }

  private static UseCase useCase(String id) {
    return Stream.of(UseCase.values())
        .filter(known -> known.id().equals(id))
        .findFirst()
        .orElseThrow(
            () ->
                Failure.cannot("Unknown command \"" + id + "\"." + Spelling.suggestion(id, ids())));
  }

  private Optional<Object> open(@Nullable Object argument) {
    Matcher place = PLACE.matcher(requireNonNullElse(string(argument), ""));
    if (!place.matches()) {
      throw Failure.cannot(SHOW + " is run by lenses and actions, which give it a place to open.");
    }
    if (client.can().showsDocuments()) {
      client.show(place.group(1), PositionMapper.atLine(Integer.parseInt(place.group(2))));
    } else {
      client.say(
          MessageType.Info,
          Uris.toPath(place.group(1)).map(Path::toString).orElse(place.group(1))
              + ":"
              + place.group(2));
    }
    return Optional.empty();
  }

  /** The queue, and its citations and claims one by one, with their code then and now. */
  record Reviews(@JsonUnwrapped Review.Queue queue, List<Anchors.Item> anchors) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return queue.reviews().isEmpty()
          ? queue.text(place)
          : queue.reviews().stream()
              .map(
                  item ->
                      "# %s\n# %s:%s, %s doubt. %s\n%s%s"
                          .formatted(
                              item.text(),
                              item.file(),
                              item.line(),
                              item.doubt(),
                              item.reason(),
                              item.confirmable()
                                  ? "# Still true: " + item.confirmation() + "\n"
                                  : "",
                              item.diff()))
              .collect(joining("\n"));
    }
  }

  private Result review(EditorProject project, Review.Options options, boolean announce) {
    var queue = (Review.Queue) UseCase.REVIEW.run(project.engine(), options);
    Set<String> handles = queue.reviews().stream().map(Review.Item::handle).collect(toSet());
    var listing =
        (Anchors.Listing)
            UseCase.ANCHORS.run(project.engine(), new Anchors.Options(List.of(), true, true));
    var reviews =
        new Reviews(
            queue,
            listing.anchors().stream()
                .filter(item -> item.status().needsReview() && handles.contains(item.handle()))
                .toList());
    if (announce) {
      project.shownReviews().note(reviews.anchors());
      announce("review.diff", reviews.report());
    }
    return reviews;
  }

  /** A line or two is a message, and anything longer a document. */
  private void announce(String name, String text) {
    if (!client.can().showsDocuments()
        || (text.length() <= LONGEST_MESSAGE && text.lines().count() <= 2)) {
      client.say(MessageType.Info, text);
      return;
    }
    try {
      // An editor keeps showing a file that it has open, so each text gets a name of its own.
      Path file =
          Files.createDirectories(
                  UserFolders.cache().resolve("shown").resolve(Sha256.of(text).substring(0, 8)))
              .resolve(name);
      client.show(Uris.of(Files.writeString(file, text + "\n")), null);
    } catch (IOException e) {
      client.say(MessageType.Info, text);
    }
  }
}
