package dev.memls.command.session;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.memls.change.Archive;
import dev.memls.change.Change;
import dev.memls.code.manifest.ProjectSummary;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.command.Writes;
import dev.memls.command.Written;
import dev.memls.command.write.WriteChecks;
import dev.memls.engine.Engine;
import dev.memls.git.Repo;
import dev.memls.memory.Checkpoint;
import dev.memls.memory.Document;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Yaml;
import dev.memls.platform.Failure;
import dev.memls.project.Snapshot;
import dev.memls.project.Store;
import dev.memls.secret.Secrets;
import dev.memls.text.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes down where the work stands, for the next session. */
public final class SaveCheckpoint {

  /**
   * Options of {@code checkpoint}. What is absent is kept from this branch's last checkpoint, and
   * what is empty is cleared.
   */
  public record Options(
      @Option("What the work is for.") @Nullable String goal,
      @Option("Where it stands, in a few words.") @Nullable String status,
      @JsonSetter(nulls = Nulls.SET)
          @Option("Something finished. The default is the latest commits.")
          @Nullable List<String> done,
      @JsonSetter(nulls = Nulls.SET) @Option("A next step.") @Nullable List<String> next,
      @Option("What is in the way.") @Nullable String blockers,
      @JsonSetter(nulls = Nulls.SET)
          @Option(
              value = "A file to read first. The default is the files changed last.",
              label = "PATH",
              kind = Option.Kind.PATH)
          @Nullable List<String> keyFile,
      @JsonSetter(nulls = Nulls.SET)
          @Option(
              value = "The name of an environment variable that the work needs.",
              label = "NAME")
          @Nullable List<String> env,
      @Option("Anything else.") @Nullable String notes,
      @Option(Option.DRY_RUN) boolean dryRun) {}

  /**
   * The checkpoint as written.
   *
   * @param cut what was dropped or shortened to stay within the budget
   */
  public record Saved(
      String file,
      int tokens,
      String goal,
      String status,
      List<String> done,
      List<String> next,
      List<String> keyFiles,
      List<String> cut,
      @Nullable String archive)
      implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      String saved =
          "Saved %s: %s of %s tokens."
              .formatted(place.apply(file), tokens, Checkpoint.TOKEN_BUDGET);
      String items = cut.stream().map(item -> "\n  " + Words.oneLine(item)).collect(joining());
      return cut.isEmpty() ? saved : saved + "\nCut to fit:" + items;
    }
  }

  private SaveCheckpoint() {}

  public static Written<Saved> run(Engine engine, Options options) {
    return Writes.landChecked(engine, options.dryRun, change -> plan(change, options));
  }

  private static Saved plan(Change change, Options options) {
    String path = change.base().checkpointPath();
    Optional<MemoryFile> old = change.file(path).filter(file -> !file.text().content().isBlank());
    if (old.isPresent() && !Checkpoint.isCheckpoint(old.get().text().content())) {
      throw Failure.refused(
          String.join(" and ", Store.CHECKPOINTS)
              + " both hold something that is no checkpoint. Move one of them away.");
    }
    if (old.isPresent() && old.get().checkpoint().yaml().fault() != null) {
      change.notice("The last checkpoint is not valid YAML, so nothing was kept from it.");
    }
    Stream.of(
            options.done,
            options.next,
            options.keyFile,
            options.env,
            Arrays.asList(options.goal, options.status, options.blockers, options.notes))
        .filter(Objects::nonNull)
        .flatMap(List::stream)
        .filter(Objects::nonNull)
        .forEach(text -> WriteChecks.refuseSecrets(change.base(), text));
    CheckpointDraft draft = draft(change.base(), options, path);
    List<String> cut = draft.fit();
    String text = draft.render().replace("\n", old.map(file -> file.text().newline()).orElse("\n"));
    String archive =
        old.filter(file -> !file.text().content().equals(text))
            .map(file -> change.archive(path, Archive.Shelf.CHECKPOINTS, ""))
            .orElse(null);
    if (old.filter(file -> draft.leavesOut(file.text())).isPresent()) {
      change.notice(
          "The last checkpoint had other keys or text too, which only " + archive + " has now.");
    }
    change.put(path, text);

    return new Saved(
        path,
        Checkpoint.tokens(text),
        draft.text("goal"),
        draft.text("status"),
        draft.list("last_completed"),
        draft.list("next_tasks"),
        draft.list("key_files"),
        cut,
        archive);
  }

  private static CheckpointDraft draft(Snapshot snapshot, Options options, String path) {
    Optional<Repo> repo = snapshot.disk().repo();
    String branch = repo.flatMap(Repo::branch).orElse("");
    String lastText = lastOf(snapshot, path, branch).orElse("");
    Yaml last = Checkpoint.read(Document.parse(Secrets.redact(lastText))).yaml();
    ProjectSummary summary = ProjectSummary.of(snapshot);
    var draft = new CheckpointDraft();
    draft.set(
        "project", last.list("project").isEmpty() ? List.of(summary.name()) : last.list("project"));
    draft.set("branch", List.of(branch));
    draft.set("commit", snapshot.disk().head().map(head -> head.substring(0, 7)).stream().toList());
    draft.set("goal", given(options.goal, last.list("goal")));
    draft.set("status", given(options.status, last.list("status")));
    setStack(draft, last, summary);
    var recent = new RecentWork(snapshot);
    fill(draft, "last_completed", options.done, last, lastText, recent::subjects);
    draft.set("next_tasks", requireNonNullElse(options.next, last.list("next_tasks")));
    List<String> keyFiles =
        options.keyFile == null
            ? null
            : options.keyFile.stream()
                .map(file -> file.isBlank() ? "" : Arguments.path(snapshot, file))
                .toList();
    fill(draft, "key_files", keyFiles, last, lastText, recent::keyFiles);
    draft.set("blockers", given(options.blockers, last.list("blockers")));
    draft.set(
        "env_needed", Arguments.split(requireNonNullElse(options.env, last.list("env_needed"))));
    draft.set("notes", given(options.notes, last.list("notes")));
    return draft;
  }

  /** What the last checkpoint said beyond the manifests, and then what they add to it. */
  private static void setStack(CheckpointDraft draft, Yaml last, ProjectSummary summary) {
    List<String> typed =
        Arguments.split(last.list("stack")).stream()
            .filter(part -> !summary.stack().contains(part))
            .toList();
    String said = String.join(", ", typed).toLowerCase(Locale.ROOT);
    draft.set(
        "stack",
        typed,
        summary.stack().stream()
            .filter(part -> !said.contains(part.toLowerCase(Locale.ROOT)))
            .toList());
  }

  private static List<String> given(@Nullable String value, List<String> kept) {
    return List.of(requireNonNullElse(value, String.join("; ", kept)));
  }

  private static void fill(
      CheckpointDraft draft,
      String key,
      @Nullable List<String> given,
      Yaml last,
      String lastText,
      Supplier<List<String>> fromGit) {
    if (given == null && (last.list(key).isEmpty() || CheckpointDraft.isFromGit(lastText, key))) {
      draft.setFromGit(key, fromGit.get());
    } else {
      draft.set(key, requireNonNullElse(given, last.list(key)));
    }
  }

  /**
   * The newest checkpoint of this branch, in place or in the archive. One that names no branch is
   * any branch's.
   */
  private static Optional<String> lastOf(Snapshot snapshot, String path, String branch) {
    Stream<String> archived =
        Stream.of(path)
            .flatMap(
                own ->
                    Archive.list(snapshot).stream()
                        .filter(archive -> archive.original().equals(own))
                        .map(Archive::file));
    return Stream.concat(Stream.of(path).filter(own -> snapshot.content(own).exists()), archived)
        .flatMap(file -> snapshot.content(file).text().stream())
        .filter(
            text -> {
              String own = Checkpoint.read(Document.parse(text)).yaml().text("branch");
              return own.isEmpty() || own.equals(branch);
            })
        .findFirst();
  }
}
