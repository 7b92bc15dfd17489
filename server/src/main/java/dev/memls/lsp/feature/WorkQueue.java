package dev.memls.lsp.feature;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.joining;

import dev.memls.audit.Coverage;
import dev.memls.audit.Standing;
import dev.memls.audit.State;
import dev.memls.audit.Suspect;
import dev.memls.command.Arguments;
import dev.memls.command.Result;
import dev.memls.lint.Finding;
import dev.memls.lint.Subject;
import dev.memls.lsp.workspace.EditorProject;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Limits;
import dev.memls.project.Snapshot;
import dev.memls.secret.Secrets;
import dev.memls.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that wants a look in a project, by file and with the most suspect first. */
record WorkQueue(List<InFile> files) implements Result {
  private static final int LABEL_CHARS = 120;

  /**
   * Options of {@code memls.queue}. With an {@code id} it gives that item of {@code file} in full.
   */
  record Options(@Nullable String file, @Nullable String id) {}

  /** Lines count from 1. */
  record Row(String id, QueueItem.Kind kind, int line, String label) {
    static Row of(QueueItem item) {
      return new Row(
          item.id(),
          item.kind(),
          item.subject().file().line(item.span()),
          Words.shorten(item.label(), LABEL_CHARS));
    }
  }

  /**
   * @param problems one for each of the file's findings
   * @param unverified the first of the passages that nobody has vouched for
   */
  record InFile(
      String file, String uri, Coverage coverage, List<Row> problems, List<Row> unverified) {
    private QueueItem.Kind worst() {
      return problems.isEmpty() ? QueueItem.Kind.UNVERIFIED : problems.get(0).kind;
    }
  }

  static WorkQueue of(EditorProject project) {
    Snapshot snapshot = project.snapshot();
    return new WorkQueue(
        project.checkedFiles(snapshot).stream()
            .map(file -> inFile(project, project.engine().subject(snapshot, file)))
            .filter(file -> file.coverage.passages() > 0 || !file.problems.isEmpty())
            .sorted(comparing(InFile::worst))
            .toList());
  }

  private static InFile inFile(EditorProject project, Subject subject) {
    MemoryFile file = subject.file();
    List<Finding> findings = project.engine().linter().all(subject);
    List<Standing> all = standings(subject, findings);
    return new InFile(
        file.path(),
        project.uri(file.path()),
        Coverage.of(file, Standing.isAudited(file) ? all : List.of()),
        QueueItem.ofFindings(subject, findings, all).stream().map(Row::of).toList(),
        unverified(subject, all).limit(Limits.QUEUED_PASSAGES).map(Row::of).toList());
  }

  /** Empty once it is settled. */
  static Optional<QueueItem> find(EditorProject project, Options options) {
    Snapshot snapshot = project.snapshot();
    return snapshot
        .memory(Arguments.required(options.file, "the item's file"))
        .flatMap(
            file -> {
              Subject subject = project.engine().subject(snapshot, file);
              List<Finding> findings = project.engine().linter().all(subject);
              List<Standing> all = standings(subject, findings);
              Predicate<QueueItem> isMeant = item -> item.id().equals(options.id);
              return QueueItem.ofFindings(subject, findings, all).stream()
                  .filter(isMeant)
                  .findFirst()
                  .or(() -> unverified(subject, all).filter(isMeant).findFirst());
            });
  }

  private static List<Standing> standings(Subject subject, List<Finding> findings) {
    return subject.file().format().isJudged() ? Standing.in(subject, findings) : List.of();
  }

  private static Stream<QueueItem> unverified(Subject subject, List<Standing> all) {
    return !Standing.isAudited(subject.file())
        ? Stream.empty()
        : Suspect.in(subject, all).stream()
            .filter(one -> one.standing().state() == State.UNVERIFIED)
            .sorted(comparingDouble(one -> -one.score()))
            .map(
                one ->
                    QueueItem.ofPassage(
                        subject,
                        one.standing().entry(),
                        one.reasons().stream().map(Secrets::mask).toList()));
  }

  @Override
  public String text(UnaryOperator<String> place) {
    return files.isEmpty()
        ? "No memory files here."
        : files.stream()
            .map(
                file ->
                    file.coverage.describe(place)
                        + Stream.concat(file.problems.stream(), file.unverified.stream())
                            .map(
                                row ->
                                    "\n%s:%s: %s: %s"
                                        .formatted(
                                            place.apply(file.file), row.line, row.kind, row.label))
                            .collect(joining()))
            .collect(joining("\n\n"));
  }
}
