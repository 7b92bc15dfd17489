package dev.memls.lint.consistency;

import static java.util.Objects.requireNonNull;

import dev.memls.lint.Dependency;
import dev.memls.lint.Finding;
import dev.memls.lint.Fix;
import dev.memls.lint.RelatedPlace;
import dev.memls.lint.Rule;
import dev.memls.lint.Subject;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Removal;
import dev.memls.memory.Repeat;
import dev.memls.project.Severity;
import dev.memls.text.Span;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

public final class DuplicateEntry extends Rule {
  /** Shorter lines, such as "Run the tests", are repeated on purpose. */
  private static final int SHORTEST_SHARED_FACT = 50;

  private static final int MOST_SHARED = 3;

  /** A pointer to another place, or a dated line of a file's own history. */
  private static final Pattern NO_FACT =
      Pattern.compile("See |\\W{0,2}(?:Why|Related|Exception)\\W{0,2}:|\\W{0,3}20\\d\\d-\\d\\d");

  private static final Pattern KEY = Pattern.compile("(?i)\\b(?:legend|notation|abbreviations)\\b");

  public DuplicateEntry() {
    super(
        "duplicate-entry",
        Severity.ERROR,
        """
        An entry repeats an earlier one, under the same headings and parents. Case and spacing outside code, tag order, pins and closing comments do not count.

        Repeats cost tokens, and one copy stays behind when the other is corrected. It is an error in a
        tagged file. It is a warning in a store's lists, and for a fact of 50 characters or more that
        stands in two files that an agent loads together.

        ```markdown
        - [kind:decision] [area:auth] Sessions last one hour.
        - [kind:decision] [area:auth] sessions last one  hour.
        ```

        Dropping a repeat within a file is safe unless it has a pin or comment of its own.
        """);
  }

  @Override
  protected void checkFile(Subject subject, List<Finding> found) {
    MemoryFile file = subject.file();
    for (Repeat repeat : file.repeats()) {
      int first = file.line(repeat.first().span());
      Finding finding =
          at(
              repeat.repeat().body(),
              "This entry repeats line " + first + ". Remove one of them.",
              DuplicateEntry::fixes);
      finding = repeating(finding, file, repeat.first());
      found.add(file.format() == Format.TAGGED ? finding : finding.as(Severity.WARNING));
    }
  }

  @Override
  protected void checkProject(Subject subject, List<Finding> found) {
    List<MemoryFile> before = LoadOrder.before(subject.snapshot(), subject.file());
    List<Entry> own = before.isEmpty() ? List.of() : sharedFacts(subject.file()).toList();
    var reported = new HashSet<Entry>();
    for (MemoryFile earlier : own.isEmpty() ? List.<MemoryFile>of() : before) {
      var stated = new HashMap<String, Entry>();
      sharedFacts(earlier).forEach(entry -> stated.putIfAbsent(Entry.plain(entry.text()), entry));
      List<Entry> shared =
          own.stream()
              .filter(
                  entry ->
                      Stream.ofNullable(stated.get(Entry.plain(entry.text())))
                              .filter(first -> !isKey(subject.file(), entry))
                              .anyMatch(
                                  first ->
                                      mayMeanTheSame(
                                          earlier.heading(first), subject.file().heading(entry)))
                          && reported.add(entry))
              .toList();
      // A file that is largely a copy of another gets one finding, not one for each line.
      boolean copy = shared.size() > MOST_SHARED;
      for (Entry entry : copy ? shared.subList(0, 1) : shared) {
        String more =
            copy
                ? " So are "
                    + (shared.size() - 1)
                    + " more of its facts. \"memls unify\" makes one text of agents' copies."
                : "";
        Entry first = requireNonNull(stated.get(Entry.plain(entry.text())));
        String message =
            "This is also said at "
                + earlier.address(first)
                + ", which is loaded together with this file."
                + more;
        found.add(
            repeating(at(entry.fact(), message, DuplicateEntry::fixes), earlier, first)
                .as(Severity.WARNING));
      }
    }
  }

  private static boolean mayMeanTheSame(Optional<String> heading, Optional<String> other) {
    return heading.isEmpty() || other.isEmpty() || heading.get().equalsIgnoreCase(other.get());
  }

  private static Finding repeating(Finding finding, MemoryFile file, Entry first) {
    return finding
        .dependingOn(List.of(new Dependency.OnLines(file, first.span())))
        .relatedTo(
            List.of(new RelatedPlace(file.path(), file.line(first.span()), "The first one")));
  }

  private static Stream<Entry> sharedFacts(MemoryFile file) {
    return file.entries().stream()
        .filter(
            entry ->
                entry.depth() == 0
                    && (entry.shape() == Entry.Shape.BULLET
                        || (entry.shape() == Entry.Shape.PARAGRAPH && file.format() == Format.PAGE))
                    && entry.fact().length() >= SHORTEST_SHARED_FACT)
        .filter(entry -> !NO_FACT.matcher(entry.text()).lookingAt());
  }

  @Override
  protected boolean hasSafeFix() {
    return true;
  }

  private static List<Fix> fixes(Subject subject, Span span) {
    Entry entry = subject.entry(span);
    boolean safe = subject.file().repeatAt(entry.span()).filter(Repeat::addsNothing).isPresent();
    boolean alone = safe || new Removal(subject.file(), entry).children().isEmpty();
    String title = "Remove the duplicate" + (alone ? "" : ", and what is nested under it");
    return List.of(new Fix(title, new Removal(subject.file(), entry).edits(), safe));
  }

  /** A key to a file's marks belongs in each file that uses them. */
  private static boolean isKey(MemoryFile file, Entry entry) {
    return file.heading(entry).filter(KEY.asPredicate()).isPresent();
  }
}
