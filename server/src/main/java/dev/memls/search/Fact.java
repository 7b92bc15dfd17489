package dev.memls.search;

import static java.util.stream.Collectors.joining;

import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Tag;
import dev.memls.memory.Yaml;
import dev.memls.secret.Secrets;
import dev.memls.text.Words;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An entry as search sees it.
 *
 * @param entry null for the title and summary of a page
 * @param text with secrets masked
 */
public record Fact(
    MemoryFile file, @Nullable Entry entry, int line, List<String> tags, String text) {
  /**
   * The facts of a file. A page's tags belong to its summary, so a query by tags lists the page
   * once.
   */
  public static List<Fact> in(MemoryFile file) {
    var facts = new ArrayList<Fact>();
    if (file.format() == Format.PAGE) {
      Yaml front = file.frontMatter();
      String summary =
          Stream.of("title", "name", "description", "summary")
              .map(front::text)
              .filter(part -> !part.isEmpty())
              .distinct()
              .collect(joining(": "));

      if (!summary.isEmpty()) {
        facts.add(new Fact(file, null, 1, file.pageTags(), Words.oneLine(Secrets.mask(summary))));
      }
    }
    for (Entry entry : file.withoutMarkers().statements().toList()) {
      // A heading is found through the facts under it, unless it names code itself.
      if (entry.hasText()
          && (entry.isFact()
              || entry.shape() == Entry.Shape.CODE
              || !entry.codeSpans().isEmpty())) {
        List<String> tags = file.tagNames(entry);
        // Outside a tagged file, leading brackets are part of the text.
        String text =
            tags.isEmpty() && entry.hasTags()
                ? Words.oneLine(file.document().masked(entry.body()))
                : entry.safeText();
        facts.add(
            new Fact(
                file,
                entry,
                file.line(entry.span()),
                tags.stream().allMatch(Tag::isWellFormed)
                    ? tags
                    : tags.stream().map(Secrets::mask).toList(),
                text));
      }
    }
    return facts;
  }

  /** Whether it reads as a statement by itself, which a heading or a piece of code does not. */
  public boolean isProse() {
    return entry == null || (entry.isFact() && entry.shape() != Entry.Shape.LINE);
  }

  /** Its own tags or, in a page, the page's. These decide what a filter lets through. */
  List<String> governingTags() {
    return tags.isEmpty() ? file.pageTags() : tags;
  }

  /** Whether it has this kind, or this type in its fields. */
  public boolean isOfType(String type) {
    return governingTags().contains("kind:" + type) || field("type").equals(Optional.of(type));
  }

  /** The headings, lead-in and parents that it stands under, on one line. */
  public Optional<String> heading() {
    return Optional.ofNullable(entry).flatMap(file::heading);
  }

  public boolean isInConflict() {
    return entry != null
        && file.conflicts().stream().anyMatch(conflict -> conflict.span().overlaps(entry.span()));
  }

  public boolean isCore() {
    return tags.contains(Tag.CORE);
  }

  /** A field of the entry's closing comment, else of its page's front matter. */
  public Optional<String> field(String key) {
    return Optional.ofNullable(entry)
        .flatMap(own -> own.field(key))
        .or(
            () ->
                file.format() == Format.PAGE
                    ? Optional.of(file.frontMatter().text(key)).filter(value -> !value.isEmpty())
                    : Optional.empty())
        .map(Secrets::mask);
  }

  /** The day on which it was last written, if it says. */
  public Optional<LocalDate> updated() {
    try {
      return field("updated")
          .or(() -> field("modified"))
          .filter(date -> date.length() >= 10)
          .map(date -> LocalDate.parse(date.substring(0, 10)));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  /** Undated facts and those of type {@code user} or {@code feedback} never expire. */
  public boolean isExpired(int retentionDays, LocalDate today) {
    return retentionDays > 0
        && updated().filter(day -> day.plusDays(retentionDays).isBefore(today)).isPresent()
        && !isOfType("user")
        && !isOfType("feedback");
  }

  /**
   * This fact for a prompt: a page's text follows its summary, and a label has what stands under
   * it, and the whole is cut to {@code most} characters.
   */
  public Fact spelledOut(int most) {
    Stream<String> body =
        (entry == null ? file.entries().stream() : details(entry)).map(Entry::safeText);
    String rest = body.limit(most).collect(joining(" "));
    String whole =
        rest.startsWith(text)
            ? rest
            : text + (rest.isEmpty() ? "" : (entry == null ? ": " : " ") + rest);
    return new Fact(file, entry, line, tags, Words.shorten(whole, most));
  }

  private Stream<Entry> details(Entry label) {
    return !label.isLabel()
        ? Stream.empty()
        : file.entries().stream()
            .filter(
                other ->
                    other.span().start() >= label.span().end()
                        && other.span().end() <= label.whole().end());
  }

  /** The entries whose evidence is this fact's. */
  public List<Entry> entries() {
    return entry == null ? file.entries() : List.of(entry);
  }
}
