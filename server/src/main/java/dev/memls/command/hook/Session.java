package dev.memls.command.hook;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.memls.audit.Standing;
import dev.memls.audit.Suspect;
import dev.memls.claim.Doubt;
import dev.memls.command.check.Audit;
import dev.memls.command.check.BranchScope;
import dev.memls.command.check.Review;
import dev.memls.command.hook.SessionLog.Note;
import dev.memls.command.recall.Context;
import dev.memls.command.recall.ContextBlock;
import dev.memls.engine.Engine;
import dev.memls.host.hook.HookEvent;
import dev.memls.lint.Finding;
import dev.memls.lint.Subject;
import dev.memls.lint.safety.SecretRule;
import dev.memls.memo.Cache;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Severity;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What to tell the model at each moment of one session. */
final class Session {
  private static final int TOOL_TOKENS = 250;
  private static final int STOP_TOKENS = 700;
  private static final int BEARING_TOKENS = 300;
  private static final int MOST_BEARING = 5;
  private static final String BEARS = "bears-";
  private static final int FACT_CHARS = 220;
  private static final int COMMITS = 200;
  private static final String SETTLE =
      "Settle each by its handle: `memls confirm HANDLE` if it holds, `memls update HANDLE --text \"…\" --confirm`, or `memls remove HANDLE`.";

  private final Engine engine;
  private final Snapshot snapshot;
  private final SessionLog log;
  private final Cache<String, BranchScope> scopes = new Cache<>();

  Session(Engine engine, SessionLog log) {
    this.engine = engine;
    this.snapshot = engine.snapshot();
    this.log = log;
  }

  /** {@code paths} are those of the event that memory may speak of. */
  String answer(HookEvent event, List<String> paths) throws IOException {
    if (log.all(Note.BEGAN).isEmpty()) {
      begin(event.kind() == HookEvent.Kind.EDIT ? paths : List.of());
    }
    return switch (event.kind()) {
      case START -> context();
      case READ, EDIT -> afterTool(event, paths);
      case STOP -> atStop();
      case OTHER -> "";
    };
  }

  /** Notes what is wrong already with work that is not committed. Git tells the rest later. */
  private void begin(List<String> justEdited) throws IOException {
    snapshot.memoryFiles().forEach(file -> log.add(Note.MEMORY, file.path()));
    Optional<String> head = snapshot.disk().head();
    Set<String> dirty = head.map(snapshot.disk().workTree()::changedSince).orElse(Set.of());
    if (head.isEmpty() || !dirty.isEmpty()) {
      doubts(head, mention -> justEdited.stream().noneMatch(path -> mention.restsOn(path, null)))
          .forEach(item -> log.add(Note.OLDER, key(item)));
      scope(head).filter(older -> justEdited.isEmpty()).stream()
          .flatMap(this::suspects)
          .forEach(
              one ->
                  log.add(
                      Note.OLDER, BEARS + one.standing().file().handle(one.standing().entry())));
    }
    snapshot.memoryFiles().stream()
        .filter(
            file ->
                !justEdited.contains(file.path())
                    && (head.isEmpty()
                        || dirty.contains(file.path())
                        || snapshot.disk().workTree().isIgnored(file.path(), false)))
        .forEach(
            file ->
                findings(file, head).forEach(finding -> log.add(Note.OLDER, key(file, finding))));
    head.ifPresent(commit -> log.add(Note.HEAD, commit));
    log.add(Note.BEGAN, String.valueOf(Instant.now().getEpochSecond()));
    log.save();
    log.removeOldSessions();
  }

  /**
   * The last commit that is not this session's. One that it pulled or checked out is older than it.
   */
  private Optional<String> base() {
    Instant began = Instant.ofEpochSecond(Long.parseLong(log.all(Note.BEGAN).iterator().next()));
    return snapshot
        .disk()
        .repo()
        .flatMap(
            repo ->
                Stream.iterate(
                        repo.head(),
                        Optional::isPresent,
                        commit -> repo.parents(commit.orElseThrow()).stream().findFirst())
                    .limit(COMMITS)
                    .flatMap(Optional::stream)
                    .filter(
                        id ->
                            log.has(Note.HEAD, id)
                                || repo.commit(id)
                                    .filter(commit -> commit.time().isBefore(began))
                                    .isPresent())
                    .findFirst());
  }

  private String context() {
    log.add(Note.FORGOT, "");
    Context context = Context.run(engine, Context.Options.DEFAULT);
    return context.entries().isEmpty() && !context.context().contains("## Checkpoint")
        ? ""
        : context.context();
  }

  private String afterTool(HookEvent event, List<String> paths) {
    var block = new ContextBlock(TOOL_TOKENS);
    boolean doubted = false;
    for (String path : paths) {
      Optional<MemoryFile> memory =
          PathText.isMarkdown(path) ? snapshot.memory(path) : snapshot.recognised(path);
      if (event.kind() == HookEvent.Kind.EDIT) {
        memory.ifPresent(file -> offerFindings(block, file));
      }
      List<Related.Fact> facts =
          new Related(engine, snapshot, log.all(Note.MEMORY), path, event.input()).facts();
      if (event.kind() == HookEvent.Kind.EDIT) {
        doubted |= offerDoubts(block, facts, path);
      }
      for (Related.Fact fact : facts) {
        if (fact.isAboutTheFileNow() && !log.has(Note.TOLD, fact.handle())) {
          offerFact(block, fact, path);
        }
      }
    }
    return block.isEmpty() ? "" : block.render() + (doubted ? "\n" + SETTLE : "");
  }

  /** One agent's file is often a copy of another's, so the same words are told only once. */
  private void offerFact(ContextBlock block, Related.Fact fact, String path) {
    String line = fact.describe(FACT_CHARS);
    String words = "words-" + Integer.toHexString(line.hashCode());
    if (!log.has(Note.TOLD, words) && block.offer("About " + path, line)) {
      log.add(Note.TOLD, fact.handle());
      log.add(Note.TOLD, words);
    }
  }

  private void offerFindings(ContextBlock block, MemoryFile file) {
    log.add(Note.MEMORY, file.path());
    for (Finding finding : findings(file, base())) {
      String key = key(file, finding);
      String line =
          "%s:%s: %s: %s"
              .formatted(
                  file.path(), file.line(finding.span()), finding.rule().id(), finding.message());
      if (!log.has(Note.OLDER, key)
          && !log.has(Note.TOLD, key)
          && block.offer("memls finds in what you wrote", Words.shorten(line, FACT_CHARS))) {
        log.add(Note.TOLD, key);
      }
    }
  }

  private boolean offerDoubts(ContextBlock block, List<Related.Fact> facts, String path) {
    boolean any = false;
    for (Related.Fact fact : facts) {
      for (Review.Item item :
          Review.items(
                  fact.subject(),
                  mention -> mention.restsOn(path, null) && isThisSessions(base(), mention))
              .toList()) {
        if (isNew(item, Note.TOLD) && block.offer("Your edit put in doubt", describe(item))) {
          log.add(Note.TOLD, key(item));
          log.add(Note.TOLD, item.handle());
          any = true;
        }
      }
    }
    return any;
  }

  private String atStop() {
    Optional<String> base = base();
    if (base.isPresent() && snapshot.disk().workTree().changedSince(base.get()).isEmpty()) {
      return "";
    }
    var block = new ContextBlock(STOP_TOKENS);
    for (Review.Item item :
        doubts(base, mention -> true)
            .filter(item -> isNew(item, Note.STOPPED))
            .sorted(comparing(Review.Item::doubt))
            .toList()) {
      block.offer("In doubt", describe(item));
      log.add(Note.STOPPED, key(item));
    }
    String doubts =
        block.isEmpty()
            ? ""
            : "This session changed code that the project's memory rests on. `memls review` shows the diffs.\n"
                + block.render()
                + "\n"
                + SETTLE;
    return Stream.of(doubts, scope(base).map(this::bearing).orElse(""))
        .filter(not(String::isEmpty))
        .collect(joining("\n\n"));
  }

  private Stream<Suspect> suspects(BranchScope scope) {
    return Audit.bearingOn(
        engine,
        snapshot,
        scope,
        snapshot.memoryFiles().stream().filter(Standing::isAudited).toList())
        .stream();
  }

  /** Asks once in a session of each passage that the work may have made untrue. */
  private String bearing(BranchScope scope) {
    var block = new ContextBlock(BEARING_TOKENS);

    for (Suspect suspect : suspects(scope).limit(MOST_BEARING).toList()) {
      Standing passage = suspect.standing();
      String handle = passage.file().handle(passage.entry());
      boolean isTold =
          passage.doubts().stream()
              .anyMatch(one -> one.doubt().filter(doubt -> doubt != Doubt.LOW).isPresent());
      if (!isTold
          && !log.has(Note.OLDER, BEARS + handle)
          && !log.has(Note.STOPPED, BEARS + handle)) {
        block.offer(
            "May be out of date",
            "%s: %s (%s)"
                .formatted(
                    passage.file().address(passage.entry()),
                    Words.shorten(Entry.withoutPins(passage.entry().safeText()), FACT_CHARS / 2),
                    Words.shorten(suspect.reasons().get(0), FACT_CHARS / 2)));
        log.add(Note.STOPPED, BEARS + handle);
      }
    }
    return block.isEmpty()
        ? ""
        : block.render()
            + "\nIf your change made one of these false or incomplete, correct it in its file. Otherwise do nothing.";
  }

  private Stream<Review.Item> doubts(Optional<String> base, Predicate<Verdict> wanted) {
    return snapshot.judged().stream()
        .filter(file -> file.format() != Format.CHECKPOINT)
        .flatMap(
            file ->
                Review.items(
                    subject(file, base),
                    mention -> wanted.test(mention) && isThisSessions(base, mention)));
  }

  private Subject subject(MemoryFile file, Optional<String> base) {
    Subject whole = engine.subject(snapshot, file);
    return scope(base).map(scope -> scope.narrow(whole)).orElse(whole);
  }

  private Optional<BranchScope> scope(Optional<String> base) {
    return base.map(
        commit ->
            scopes.get(
                commit, () -> BranchScope.of(snapshot, engine.judge(), commit).orElseThrow()));
  }

  private boolean isThisSessions(Optional<String> base, Verdict mention) {
    return scope(base).map(scope -> scope.covers(mention)).orElse(true);
  }

  private boolean isNew(Review.Item item, Note said) {
    return item.doubt() != Doubt.LOW
        && !log.has(Note.OLDER, key(item))
        && !log.has(said, key(item));
  }

  /** Errors first. Of a file that git has, only those on lines that differ from the base. */
  private List<Finding> findings(MemoryFile file, Optional<String> base) {
    boolean ignored = snapshot.disk().workTree().isIgnored(file.path(), false);
    return engine.linter().all(subject(file, base.filter(commit -> !ignored))).stream()
        .filter(
            finding ->
                (finding.severity() != Severity.INFO || finding.rule() instanceof SecretRule)
                    && (ignored
                        || scope(base).map(scope -> scope.covers(file, finding)).orElse(true)))
        .sorted(comparing(finding -> finding.severity() != Severity.ERROR))
        .toList();
  }

  private static String describe(Review.Item item) {
    return "%s: %s (%s)"
        .formatted(
            item.handle(),
            Words.shorten(Entry.withoutPins(item.text()), FACT_CHARS),
            Words.shorten(item.reason(), FACT_CHARS / 2));
  }

  /** Another change to the same code is another doubt, and a shift of its lines is not. */
  private static String key(Review.Item item) {
    return item.handle()
        + "-"
        + Integer.toHexString(item.diff().replaceAll("(?m)^[@ ].*+\\n", "").hashCode());
  }

  private static String key(MemoryFile file, Finding finding) {
    return finding.rule().id()
        + "-"
        + Integer.toHexString(
            (file.path() + file.document().masked(file.text().wholeLines(finding.span())).strip())
                .hashCode());
  }
}
