package dev.memls.command.hook;

import static java.util.Comparator.comparing;

import dev.memls.audit.Standing;
import dev.memls.audit.Suspect;
import dev.memls.command.check.Audit;
import dev.memls.command.check.BranchScope;
import dev.memls.command.hook.SessionLog.Note;
import dev.memls.engine.Engine;
import dev.memls.host.Host;
import dev.memls.lint.Finding;
import dev.memls.lint.Subject;
import dev.memls.lint.safety.SecretRule;
import dev.memls.memo.Lazy;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Severity;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import dev.memls.verdict.Verdict;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells what one session has brought about from what was so before it. */
final class Session {
  private static final int COMMITS = 200;

  final Engine engine;
  final Snapshot snapshot;
  final SessionLog log;
  private final Lazy<Optional<String>> base = new Lazy<>(this::findBase);
  private final Lazy<Optional<BranchScope>> scope = new Lazy<>(this::findScope);

  Session(Engine engine, SessionLog log) {
    this.engine = engine;
    this.snapshot = engine.snapshot();
    this.log = log;
  }

  /** Notes what is wrong already with work that is not committed. Git tells the rest later. */
  void survey(Host host, List<String> edited) throws IOException {
    Optional<String> head = snapshot.disk().head();
    if (log.all(Note.HEAD).isEmpty()) {
      head.ifPresent(commit -> log.add(Note.HEAD, commit));
    }
    snapshot.memoryFiles().forEach(file -> log.add(Note.MEMORY, file.path()));
    LoadedMemory.note(this, host);
    log.save();

    Set<String> dirty = base().map(snapshot.disk().workTree()::changedSince).orElse(Set.of());
    // A survey that ran out of time is made later, when the session has changed files already.
    List<String> own =
        Stream.concat(edited.stream(), dirty.stream().filter(this::isNewerThanStart)).toList();
    if (head.isEmpty() || !dirty.isEmpty()) {
      drift(verdict -> own.stream().noneMatch(path -> restsOrRestedOn(verdict, path)))
          .forEach(drift -> log.add(Note.OLDER, drift.key()));
      if (own.isEmpty()) {
        suspects().forEach(suspect -> log.add(Note.OLDER, key(suspect)));
      }
    }
    for (MemoryFile file : snapshot.memoryFiles()) {
      if (!own.contains(file.path())
          && (head.isEmpty() || dirty.contains(file.path()) || isIgnored(file))) {
        findings(file).forEach(finding -> log.add(Note.OLDER, key(file, finding)));
      }
    }
    log.add(Note.SURVEYED, "all");
    log.save();
    log.removeOldSessions();
  }

  boolean isNewerThanStart(String path) {
    return snapshot.root().resolve(path).toFile().lastModified() > log.began().toEpochMilli();
  }

  /** The last commit that is not this session's. One that it pulled or checked out is older. */
  Optional<String> base() {
    return base.get();
  }

  private Optional<String> findBase() {
    Instant began = log.began().truncatedTo(ChronoUnit.SECONDS);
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

  private Optional<BranchScope> findScope() {
    return base().flatMap(commit -> BranchScope.of(snapshot, engine.judge(), commit));
  }

  /** Whether it rests on a file, or did until that was moved. */
  static boolean restsOrRestedOn(Verdict verdict, String path) {
    return verdict.restsOn(path, null)
        || (verdict.isCitation() && verdict.cited().path().equals(path));
  }

  /** What the session did to all memory. */
  Stream<Drifted> drift(Predicate<Verdict> wanted) {
    return snapshot.judged().stream()
        .filter(file -> file.format() != Format.CHECKPOINT)
        .flatMap(file -> drift(narrowed(file), wanted));
  }

  Stream<Drifted> drift(Subject subject, Predicate<Verdict> wanted) {
    return Drifted.in(
            subject,
            verdict ->
                wanted.test(verdict) && scope.get().map(work -> work.covers(verdict)).orElse(true))
        .filter(drift -> !log.has(Note.OLDER, drift.key()));
  }

  private Subject narrowed(MemoryFile file) {
    Subject whole = engine.subject(snapshot, file);
    return scope.get().map(work -> work.narrow(whole)).orElse(whole);
  }

  /** The passages that its work may have made untrue. */
  Stream<Suspect> suspects() {
    List<MemoryFile> audited = snapshot.memoryFiles().stream().filter(Standing::isAudited).toList();
    return scope.get().stream()
        .flatMap(work -> Audit.bearingOn(engine, snapshot, work, audited).stream());
  }

  boolean isIgnored(MemoryFile file) {
    return PathText.leavesRoot(file.path())
        || snapshot.disk().workTree().isIgnored(file.path(), false);
  }

  /** Whether git shows that the session wrote a part of a file. Empty if git cannot tell. */
  Optional<Boolean> wrote(MemoryFile file, Span part) {
    return scope.get().filter(work -> !isIgnored(file)).map(work -> work.isEdited(file, part));
  }

  /** Those that are new in a file, errors first. */
  List<Finding> findings(MemoryFile file) {
    Optional<BranchScope> work = scope.get().filter(any -> !isIgnored(file));
    return engine
        .linter()
        .all(work.isPresent() ? narrowed(file) : engine.subject(snapshot, file))
        .stream()
        .filter(
            finding ->
                (finding.severity() != Severity.INFO || finding.rule() instanceof SecretRule)
                    && work.map(known -> known.covers(file, finding)).orElse(true)
                    && !log.has(Note.OLDER, key(file, finding)))
        .sorted(comparing(finding -> finding.severity() != Severity.ERROR))
        .toList();
  }

  static String key(Suspect suspect) {
    return "bears-" + suspect.standing().file().handle(suspect.standing().entry());
  }

  static String key(MemoryFile file, Finding finding) {
    String lines = file.document().masked(file.text().wholeLines(finding.span())).strip();
    return finding.rule().id() + "-" + Integer.toHexString((file.path() + lines).hashCode());
  }
}
