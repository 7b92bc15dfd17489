package dev.memls.lsp.feature;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.memls.audit.Standing;
import dev.memls.audit.State;
import dev.memls.lint.Finding;
import dev.memls.lint.Subject;
import dev.memls.memory.Entry;
import dev.memls.project.Severity;
import dev.memls.text.Span;
import dev.memls.text.Text;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One item of the queue: a finding, or a passage that nobody has verified.
 *
 * @param id it stays while lines shift
 */
record QueueItem(
    String id,
    Kind kind,
    Subject subject,
    Span span,
    @Nullable Finding finding,
    List<String> reasons) {
  /** The most suspect first. */
  enum Kind {
    ERROR,
    STALE,
    REOPENED,
    WARNING,
    INFO,
    UNVERIFIED;

    static Kind of(Severity severity, @Nullable State ofPassage) {
      return switch (severity) {
        case ERROR -> ERROR;
        case WARNING ->
            ofPassage == State.STALE ? STALE : ofPassage == State.REOPENED ? REOPENED : WARNING;
        case INFO, OFF -> INFO;
      };
    }

    @JsonValue
    @Override
    public String toString() {
      return Words.hyphenated(this);
    }
  }

  /** One for each finding, as the editor's list of problems has. */
  static List<QueueItem> ofFindings(
      Subject subject, List<Finding> findings, List<Standing> standings) {
    Map<Span, State> states =
        standings.stream()
            .collect(toMap(one -> one.entry().span(), Standing::state, (first, later) -> first));
    var repeats = new HashMap<String, Integer>();
    var items = new ArrayList<QueueItem>();
    for (Finding finding : findings) {
      Kind kind =
          Kind.of(
              finding.severity(),
              finding.verdict().map(verdict -> states.get(verdict.entry().span())).orElse(null));
      String name =
          finding.rule().id()
              + "-"
              + passageAt(subject, finding.span()).map(subject.file()::handle).orElse("");
      items.add(
          new QueueItem(
              name + "-" + repeats.merge(name, 1, Integer::sum),
              kind,
              subject,
              finding.span(),
              finding,
              List.of(finding.complaint())));
    }
    items.sort(comparing(QueueItem::kind));
    return items;
  }

  static QueueItem ofPassage(Subject subject, Entry entry, List<String> reasons) {
    return new QueueItem(
        subject.file().handle(entry), Kind.UNVERIFIED, subject, entry.span(), null, reasons);
  }

  static Optional<Entry> passageAt(Subject subject, Span span) {
    return subject.file().passageAt(span.start()).map(entry -> entry.partAt(span.start()));
  }

  Optional<Entry> passage() {
    return passageAt(subject, span);
  }

  Optional<Verdict> verdict() {
    return Optional.ofNullable(finding).flatMap(Finding::verdict);
  }

  /** Its whole lines. */
  Span lines() {
    Span whole = passage().map(Entry::span).orElse(span);
    Text text = subject.text();
    return new Span(
        text.lineStart(text.lineOf(whole.start())), text.lineEnd(text.lineOf(whole.end())));
  }

  /** As it is written, with secrets masked. */
  String text() {
    return Entry.withoutPins(subject.file().document().masked(lines())).stripIndent();
  }

  /** On one line. */
  String label() {
    return Words.oneLine(
        passage().map(entry -> Entry.withoutPins(entry.safeText())).orElseGet(this::text));
  }
}
