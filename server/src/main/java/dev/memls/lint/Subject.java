package dev.memls.lint;

import dev.memls.code.CurrentCode;
import dev.memls.memo.Lazy;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Snapshot;
import dev.memls.secret.Secrets;
import dev.memls.text.Span;
import dev.memls.text.Text;
import dev.memls.verdict.Judge;
import dev.memls.verdict.Verdict;
import dev.memls.verdict.Verdicts;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file to check, in its project.
 *
 * @param focus if not null, only the passages that touch this part of the file are judged
 * @param touched if not null, the only verdicts that are wanted: those that a change bears on
 */
public record Subject(
    Snapshot snapshot,
    MemoryFile file,
    Judge judge,
    @Nullable Span focus,
    @Nullable Lazy<List<Verdict>> touched) {
  public Subject(Snapshot snapshot, MemoryFile file, Judge judge) {
    this(snapshot, file, judge, null, null);
  }

  public Subject focusedOn(Span part) {
    return new Subject(snapshot, file, judge, part, null);
  }

  public Subject within(Verdicts.Scope scope) {
    return new Subject(
        snapshot, file, judge, null, new Lazy<>(() -> judge.in(snapshot).of(file, scope)));
  }

  /** The passages in focus. */
  public Stream<Entry> passages() {
    return file.passages().stream().filter(entry -> focus == null || entry.span().touches(focus));
  }

  public Text text() {
    return file.text();
  }

  public CurrentCode code() {
    return judge.code(snapshot);
  }

  /** Those on its citations, and on its claims that are stale or could not be checked. */
  public List<Verdict> verdicts() {
    if (touched != null) {
      return touched.get();
    }
    return focus == null
        ? judge.in(snapshot).of(file)
        : passages().flatMap(entry -> verdictsOf(entry).stream()).toList();
  }

  public List<Verdict> verdictsOf(Entry entry) {
    return judge.in(snapshot).of(file, entry);
  }

  public List<Verdict> citations() {
    return judge.in(snapshot).citations(file);
  }

  /** Those on what the ledger has for its passages. */
  public Stream<Verdict> evidence() {
    return judge.in(snapshot).evidence(file).stream();
  }

  public List<Verdict> citationsOf(Entry entry) {
    return judge.in(snapshot).citations(file, entry);
  }

  /** Those of the passage at an offset. */
  public List<Verdict> citationsAround(int offset) {
    return file.passageAt(offset).map(this::citationsOf).orElse(List.of());
  }

  public Optional<Verdict> citationAt(int offset) {
    return citationsAround(offset).stream()
        .filter(verdict -> verdict.span().touches(offset))
        .findFirst();
  }

  /** The citation or claim at an offset, whatever its status. */
  public Optional<Verdict> verdictAt(int offset) {
    return judge.in(snapshot).at(file, offset);
  }

  /** The passage that holds a span. In a tree or a shell block that is one line. */
  public Entry entry(Span span) {
    return file.passageAt(span.start()).orElseThrow().partAt(span.start());
  }

  public String source(Span span) {
    return span.in(text().content());
  }

  /** A message may quote a span that is a secret only in its line. */
  String withoutSecrets(Span span, String message) {
    String quoted = source(span);
    String masked = quoted.length() > message.length() ? quoted : file.document().masked(span);
    return Secrets.mask(masked.equals(quoted) ? message : message.replace(quoted, masked));
  }

  /** Where a finding about the whole file shows. */
  public Span firstLine() {
    return text().lineSpan(0);
  }
}
