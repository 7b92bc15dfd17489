package dev.memls.command.session;

import static java.util.stream.Collectors.joining;

import dev.memls.code.manifest.ProjectSummary;
import dev.memls.command.Result;
import dev.memls.command.recall.Recall;
import dev.memls.engine.Engine;
import dev.memls.git.Commit;
import dev.memls.git.Repo;
import dev.memls.memory.Checkpoint;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Yaml;
import dev.memls.platform.Failure;
import dev.memls.project.Scope;
import dev.memls.project.Snapshot;
import dev.memls.project.Store;
import dev.memls.search.Fact;
import dev.memls.secret.Secrets;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The prompt with which another agent, or another model, can take up the work. */
public record Handoff(String prompt) implements Result {
  private static final int COMMITS_LISTED = 10;
  private static final int FILES_LISTED = 15;
  private static final int LONGEST_FACT = 2000;
  private static final Pattern PROHIBITION =
      Pattern.compile("(?i)\\b(?:never|do not|don['’]t|must not|avoid)\\b");

  private static final String OPENING =
      """
      # Resume work on %s

      This comes from the project's memory. Check it against the code before you rely on it.
      """;

  /** {@code handoff} has no options. */
  public record Options() {}

  @Override
  public String text(UnaryOperator<String> place) {
    return prompt;
  }

  public static Handoff run(Engine engine) {
    Snapshot snapshot = engine.state().readAgain();
    MemoryFile file =
        snapshot
            .recognised(snapshot.checkpointPath())
            .orElseThrow(
                () ->
                    Failure.cannot(
                        "There is no checkpoint to hand over. Save one with \"memls checkpoint --goal …\"."));
    Yaml saved = file.checkpoint().yaml();
    if (saved.fault() != null) {
      throw Failure.cannot(file.path() + " is not valid YAML: " + saved.fault().reason() + ".");
    }
    String project =
        saved.text("project").isEmpty()
            ? ProjectSummary.of(snapshot).name()
            : saved.text("project");
    var prompt = new StringBuilder(OPENING.formatted(Words.oneLine(project)));
    section(prompt, "Goal", saved.list("goal"));
    section(prompt, "Status", saved.list("status"));
    section(
        prompt, "Stack", saved.list("stack").isEmpty() ? List.of() : List.of(saved.text("stack")));
    section(prompt, "Done", saved.list("last_completed"));
    section(prompt, "Next", saved.list("next_tasks"));
    section(prompt, "Blockers", saved.list("blockers"));
    section(
        prompt,
        "Read first",
        saved.list("key_files").stream().map(key -> keyFile(snapshot, key)).toList());
    section(prompt, "Environment needed", saved.list("env_needed"));
    section(prompt, "Notes", saved.list("notes"));
    rules(prompt, snapshot.store(), new Recall(engine, List.of(Scope.PROJECT)));
    section(prompt, "Changed in git since the checkpoint", sinceCheckpoint(snapshot, saved));
    return new Handoff(Secrets.mask(prompt.toString().stripTrailing()));
  }

  private static String keyFile(Snapshot snapshot, String written) {
    String path = PathText.join("", Checkpoint.withoutRemark(written).replaceFirst("[:#].*", ""));
    return written + (snapshot.exists(path) ? "" : " (no longer there)");
  }

  /** The rules, system memory and core entries, and what was tried and failed. */
  private static void rules(StringBuilder prompt, Store store, Recall recall) {
    Set<String> ruleFiles = Set.of(store.path(Store.SYSTEM_MEMORY), store.path(Store.RULES));
    var constraints = new ArrayList<String>();
    var prohibitions = new ArrayList<String>();
    for (Fact fact : recall.facts()) {
      boolean failure = fact.tags().contains("kind:failure");
      if (failure || fact.isCore() || ruleFiles.contains(fact.file().path())) {
        boolean forbids = failure || PROHIBITION.matcher(fact.text()).find();
        (forbids ? prohibitions : constraints)
            .add(recall.hit(fact.spelledOut(LONGEST_FACT)).withoutTags());
      }
    }
    section(prompt, "Constraints", constraints);
    section(prompt, "What not to do", prohibitions);
  }

  private static void section(StringBuilder prompt, String title, List<String> items) {
    if (!items.isEmpty()) {
      prompt
          .append("\n## " + title + "\n\n")
          .append(items.stream().map(item -> "- " + Words.oneLine(item) + "\n").collect(joining()));
    }
  }

  private static List<String> sinceCheckpoint(Snapshot snapshot, Yaml saved) {
    Optional<String> head = snapshot.disk().head();
    if (head.isEmpty()) {
      return List.of("Unknown: there is no git history here.");
    }
    Repo repo = snapshot.disk().repo().orElseThrow();
    Optional<String> then =
        Optional.of(saved.text("commit"))
            .filter(id -> id.matches("\\p{XDigit}{4,40}"))
            .flatMap(repo::resolve);
    if (then.isEmpty()) {
      return List.of("Unknown: the checkpoint names no commit that this clone has.");
    }
    var lines = new ArrayList<String>();
    String savedOn = saved.text("branch");
    repo.branch()
        .filter(branch -> !savedOn.isEmpty() && !branch.equals(savedOn))
        .map(
            branch ->
                "The checkpoint was saved on the branch "
                    + savedOn
                    + ", and this is "
                    + branch
                    + ".")
        .ifPresent(lines::add);
    List<Commit> commits = repo.log(head.get(), then.get(), COMMITS_LISTED + 1);
    commits.stream()
        .limit(COMMITS_LISTED)
        .forEach(commit -> lines.add("Commit " + commit.describe()));
    if (commits.size() > COMMITS_LISTED) {
      lines.add("Older commits are not listed.");
    }
    List<String> files =
        snapshot.disk().workTree().changedSince(then.get()).stream()
            .filter(
                path ->
                    !Store.CHECKPOINTS.contains(path)
                        && !PathText.isWithin(path, snapshot.store().path("archive")))
            .toList();
    if (!files.isEmpty()) {
      lines.add(
          "Files that differ from "
              + saved.text("commit")
              + ": "
              + Words.list(files, FILES_LISTED));
    }
    return lines.isEmpty() ? List.of("Nothing.") : lines;
  }
}
