package dev.memls.lint;

import dev.memls.project.Snapshot;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;

/** A file's text after the fixes that cannot change its meaning, and how many those were. */
public record SafeFixes(String text, int count) {
  /** Fixes can uncover other faults; they settle in fewer rounds than this. */
  private static final int ROUNDS = 8;

  /** Mends the findings that are {@code wanted}, again and again until none is left. */
  public static SafeFixes apply(
      Linter linter, Subject start, BiPredicate<Subject, Finding> wanted) {
    String path = start.file().path();
    Subject subject = start;
    int count = 0;
    for (int round = 0; round < ROUNDS && !start.file().isReadOnly(); round++) {
      var edits = new TreeMap<Integer, Edit>();
      for (Finding finding : linter.all(subject)) {
        if (finding.rule().hasSafeFix()
            && wanted.test(subject, finding)
            && take(subject, finding, edits)) {
          count++;
        }
      }
      if (edits.isEmpty()) {
        break;
      }
      Snapshot next =
          subject.snapshot().supposing(path, Edit.apply(subject.text().content(), edits.values()));
      subject = new Subject(next, next.named(path).orElseThrow(), start.judge());
    }
    return new SafeFixes(subject.text().content(), count);
  }

  /** A fix that meets another's edits waits for the next round. */
  private static boolean take(Subject subject, Finding finding, NavigableMap<Integer, Edit> edits) {
    for (Fix fix : finding.fixer().fixes(subject, finding.span())) {
      if (fix.safe() && fix.edits().stream().allMatch(edit -> isFree(edits, edit.span()))) {
        fix.edits().forEach(edit -> edits.put(edit.span().start(), edit));
        return true;
      }
    }
    return false;
  }

  private static boolean isFree(NavigableMap<Integer, Edit> edits, Span span) {
    Map.Entry<Integer, Edit> before = edits.lowerEntry(Math.max(span.end(), span.start() + 1));
    return before == null
        || (before.getValue().span().end() <= span.start() && before.getKey() < span.start());
  }
}
