package dev.memls.command.hook;

import dev.memls.claim.Doubt;
import dev.memls.claim.Status;
import dev.memls.command.check.Review;
import dev.memls.lint.Subject;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.secret.Secrets;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A passage whose code has changed, gone or moved to another file.
 *
 * @param key another change to the same code has another key, and a shift of its lines has not
 */
record Drifted(
    String file, int line, String handle, String text, String reason, Doubt doubt, String key) {
  private static final int REASON_CHARS = 320;
  private static final int REMINDER_CHARS = 60;

  static Stream<Drifted> in(Subject subject, Predicate<Verdict> wanted) {
    Stream<Drifted> doubted =
        Review.items(subject, wanted).filter(item -> item.doubt() != Doubt.LOW).map(Drifted::of);
    Stream<Drifted> moved =
        subject.verdicts().stream()
            .filter(verdict -> hasLeftItsFile(verdict) && wanted.test(verdict))
            .map(Drifted::of);
    return Stream.concat(doubted, moved);
  }

  /** The ledger follows a move by itself, and words do not. */
  private static boolean hasLeftItsFile(Verdict verdict) {
    return verdict.status() == Status.MOVED
        && verdict.evidence().isEmpty()
        && !(verdict.isCitation() && verdict.path().equals(verdict.cited().path()));
  }

  private static Drifted of(Review.Item item) {
    String change = item.diff().replaceAll("(?m)^[@ ].*+\\n", "");
    return new Drifted(
        item.file(),
        item.line(),
        item.handle(),
        item.text(),
        item.reason(),
        item.doubt(),
        item.handle() + "-" + Integer.toHexString(change.hashCode()));
  }

  private static Drifted of(Verdict moved) {
    MemoryFile file = moved.file();
    String handle = file.handle(moved.entry());
    return new Drifted(
        file.path(),
        file.line(moved.span()),
        handle,
        moved.statement(),
        Secrets.mask(moved.reason()),
        Doubt.HIGH,
        handle + "-moved-" + Integer.toHexString(moved.text().hashCode()));
  }

  /** If the model has heard of it already, only enough to recognise it. */
  Lines.Line line(String heading, Listener listener) {
    String words = Entry.withoutPins(text);
    String where = "%s:%s, entry %s: ".formatted(listener.place(file), line, handle);
    String what =
        listener.knows(key)
            ? Words.shorten(words, REMINDER_CHARS)
            : Words.shorten(words, Lines.FACT_CHARS)
                + " ("
                + Words.shorten(reason, REASON_CHARS)
                + ")";
    return new Lines.Line(heading, where + what, key, List.of(handle), advice());
  }

  /** No command here takes a text, since a shell would run what stands between backticks in it. */
  static String advice() {
    String memls = Listener.memls();
    return "Correct or delete each of these lines in its file."
        + " If one still holds, run `"
        + memls
        + " confirm ENTRY`; `"
        + memls
        + " review` shows the diffs.";
  }
}
