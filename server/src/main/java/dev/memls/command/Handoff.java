package dev.memls.command;

import static java.util.stream.Collectors.joining;

import dev.memls.Failure;
import dev.memls.git.Commit;
import dev.memls.git.Repo;
import dev.memls.memory.Checkpoint;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Yaml;
import dev.memls.project.Scope;
import dev.memls.project.Snapshot;
import dev.memls.project.Store;
import dev.memls.search.Fact;
import dev.memls.secret.Secrets;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The prompt with which another agent, or another model, can take up the work. */
public record Handoff(String prompt) implements Result {
  private static final int COMMITS_LISTED = 10;
  private static final int FILES_LISTED = 15;
  private static final Pattern PROHIBITION =
      Pattern.compile("(?i)\\b(?:never|do not|don['’]t|must not|avoid)\\b");

  /** {@code handoff} has none. */
  public record Options() {}

  @Override
  public String text(UnaryOperator<String> place) {
    return prompt;
  }

  static Handoff run(Engine engine) {
    Snapshot snapshot = engine.project().refresh();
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
    var recall = new Recall(engine, List.of(Scope.PROJECT));
    List<Fact> facts = recall.facts();
    Set<String> ruleFiles =
        Set.of(snapshot.store().path(Store.SYSTEM_MEMORY), snapshot.store().path(Store.RULES));
    Function<Stream<Fact>, List<String>> lines =
        some -> some.map(fact -> recall.hit(fact).withoutTags()).toList();
    Map<Boolean, List<Fact>> binding =
        facts.stream()
            .filter(fact -> fact.isCore() || ruleFiles.contains(fact.file().path()))
            .collect(Collectors.partitioningBy(fact -> PROHIBITION.matcher(fact.text()).find()));
    var prompt =
        new StringBuilder(
            "# Resume work on "
                + Words.oneLine(
                    saved.text("project").isEmpty()
                        ? Manifests.of(snapshot).name()
                        : saved.text("project"))
                + "\n\n");
    prompt.append(
        "This comes from the project's memory. Check it against the code before you rely on it.\n");
    section(prompt, "Goal", saved.list("goal"));
    section(prompt, "Status", saved.list("status"));
    section(
        prompt, "Stack", Stream.of(saved.text("stack")).filter(stack -> !stack.isEmpty()).toList());
    section(prompt, "Done", saved.list("last_completed"));
    section(prompt, "Next", saved.list("next_tasks"));
    section(prompt, "Blockers", saved.list("blockers"));
    section(
        prompt,
        "Read first",
        saved.list("key_files").stream()
            .map(
                key ->
                    key
                        + (snapshot.exists(
                                PathText.join(
                                    "", Checkpoint.withoutRemark(key).replaceFirst("[:#].*", "")))
                            ? ""
                            : " (no longer there)"))
            .toList());
    section(prompt, "Environment needed", saved.list("env_needed"));
    section(prompt, "Notes", saved.list("notes"));
    section(prompt, "Constraints", lines.apply(binding.getOrDefault(false, List.of()).stream()));
    section(
        prompt,
        "What not to do",
        lines.apply(
            Stream.concat(
                binding.getOrDefault(true, List.of()).stream(),
                facts.stream()
                    .filter(fact -> fact.tags().contains("kind:failure") && !fact.isCore()))));
    section(prompt, "Changed in git since the checkpoint", sinceCheckpoint(snapshot, saved));
    return new Handoff(Secrets.mask(prompt.toString().stripTrailing()));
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
    repo.branch()
        .filter(branch -> !saved.text("branch").isEmpty() && !branch.equals(saved.text("branch")))
        .ifPresent(
            branch ->
                lines.add(
                    "The checkpoint was saved on the branch "
                        + saved.text("branch")
                        + ", and this is "
                        + branch
                        + "."));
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
