package dev.memls.memory;

import dev.memls.memo.Derived;
import dev.memls.memo.Lazy;
import dev.memls.memory.block.BlockLines;
import dev.memls.memory.block.CodeBlock;
import dev.memls.platform.Limits;
import dev.memls.secret.Secrets;
import dev.memls.text.Span;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One passage of a memory file: mostly a fact, such as a bullet, and also a heading or code block.
 *
 * <p>A passage is parsed once, in offsets of its {@link Block}, and shared between versions of the
 * file. An entry is that passage at one place, and all its spans are offsets of the file.
 */
public final class Entry {
  /** What the passage is in Markdown. */
  public enum Shape {
    BULLET,
    CHECKBOX,
    PARAGRAPH,
    ROW,
    HEADING,
    CODE,
    /** One line of a directory tree or of a shell block, which is part of a {@link #CODE}. */
    LINE,
    /** The line that says where a reference link leads. */
    LINK_DEFINITION
  }

  /** What the inline reader found in a passage. */
  record Inlines(
      List<Citation> citations,
      List<Reference> references,
      List<Span> comments,
      List<Span> struck,
      List<Span> code) {
    static final Inlines NONE = new Inlines(List.of(), List.of(), List.of(), List.of(), List.of());
  }

  /**
   * A passage in offsets of its block.
   *
   * @param depth for a heading its level, else how many list items it lies inside
   */
  record Passage(
      Shape shape,
      int depth,
      Span span,
      Span whole,
      int bodyStart,
      List<Tag> tags,
      Span fact,
      Inlines inlines) {}

  /** What every placing of one passage shares, with the values derived from it. */
  private static final class Shared {
    final Source source;
    final Passage passage;
    final List<String> tagNames;
    @Nullable String key;
    @Nullable Derived derived;

    Shared(Source source, Passage passage) {
      this.source = source;
      this.passage = passage;
      var names = new ArrayList<String>(passage.tags.size());
      for (Tag tag : passage.tags) {
        String name = Tag.normalise(tag.text()).orElse(tag.text());
        if (!names.contains(name)) {
          names.add(name);
        }
      }
      this.tagNames = List.copyOf(names);
    }
  }

  /** The text that a passage's offsets count in, and the same with its secrets masked. */
  record Source(String text, Lazy<String> masked) {
    static Source of(String text) {
      return new Source(text, new Lazy<>(() -> Secrets.mask(text)));
    }
  }

  private final Shared shared;
  private final Passage passage;
  private final int offset;

  Entry(Source source, Passage passage) {
    this(new Shared(source, passage), 0);
  }

  private Entry(Shared shared, int offset) {
    this.shared = shared;
    this.passage = shared.passage;
    this.offset = offset;
  }

  Entry at(int newOffset) {
    return new Entry(shared, newOffset);
  }

  /** The same for every placing of one parsed passage, and for no other. */
  public Object identity() {
    return shared;
  }

  /** What is worked out from the parsed passage, wherever it stands. */
  public Derived derived() {
    synchronized (shared) {
      if (shared.derived == null) {
        shared.derived = new Derived();
      }
      return shared.derived;
    }
  }

  /** The lines of a tree or a shell block as passages of their own; of any other, itself. */
  public List<Entry> parts() {
    if (passage.shape != Shape.CODE) {
      return List.of(this);
    }
    List<Entry> lines = derived().get(Lines.class, this::readLines).entries;
    return lines.isEmpty() ? List.of(this) : placed(lines, Entry::at);
  }

  private record Lines(List<Entry> entries) {}

  private Lines readLines() {
    return new Lines(
        BlockLines.in(CodeBlock.of(at(0))).stream()
            .map(
                line ->
                    new Entry(
                        shared.source,
                        new Passage(
                            Shape.LINE,
                            passage.depth,
                            line.span(),
                            line.whole(),
                            line.text().start(),
                            List.of(),
                            line.text(),
                            Inlines.NONE)))
            .toList());
  }

  /** The part that holds an offset, or else the whole passage. */
  public Entry partAt(int at) {
    if (passage.shape != Shape.CODE) {
      return this;
    }
    return parts().stream().filter(part -> part.span().touches(at)).findFirst().orElse(this);
  }

  public Shape shape() {
    return passage.shape;
  }

  /** For a heading its level, else how many list items the passage lies inside. */
  public int depth() {
    return passage.depth;
  }

  /** Whether the passage states something, as a heading or a code block does not. */
  public boolean isFact() {
    return passage.shape != Shape.HEADING
        && passage.shape != Shape.CODE
        && passage.shape != Shape.LINK_DEFINITION;
  }

  /** Whether it is running text, which can take tags, fields and a list of evidence. */
  public boolean isSentence() {
    return passage.shape == Shape.BULLET
        || passage.shape == Shape.CHECKBOX
        || passage.shape == Shape.PARAGRAPH;
  }

  /** Whether there is anything after its tags. */
  public boolean hasText() {
    return passage.fact.length() > 0;
  }

  /** Whether it only introduces what follows, as "Key files:" does. */
  public boolean isLabel() {
    return text().replaceFirst("[*_]++$", "").endsWith(":");
  }

  /** Whether anything is nested under it. */
  public boolean hasDetails() {
    return !passage.whole.equals(passage.span);
  }

  /** From the list marker to the end of the entry's own text. */
  public Span span() {
    return passage.span.shift(offset);
  }

  /** The span with all that is nested under it. */
  public Span whole() {
    return passage.whole.shift(offset);
  }

  /** The tags and the fact. */
  public Span body() {
    return new Span(
        passage.bodyStart + offset, Math.max(passage.bodyStart, passage.fact.end()) + offset);
  }

  /** The text after the tags and before any closing comments. */
  public Span fact() {
    return passage.fact.shift(offset);
  }

  /** The whole run of tags. It is empty, at the place for one, if there is no tag. */
  public Span tagRun() {
    List<Tag> tags = passage.tags;
    return new Span(
            passage.bodyStart,
            tags.isEmpty() ? passage.bodyStart : tags.get(tags.size() - 1).span().end())
        .shift(offset);
  }

  public List<Tag> tags() {
    return placed(passage.tags, Tag::shift);
  }

  public boolean hasTags() {
    return !passage.tags.isEmpty();
  }

  /** The distinct tags, normalised where that is possible. */
  public List<String> tagNames() {
    return shared.tagNames;
  }

  public List<Citation> citations() {
    return placed(passage.inlines.citations, Citation::shift);
  }

  /** Whether it has too many citations or spans of code for them to be checked. */
  public boolean isCrowded() {
    return Math.max(passage.inlines.citations.size(), passage.inlines.code.size())
        > Limits.CITATIONS_PER_ENTRY;
  }

  public List<Reference> references() {
    return placed(passage.inlines.references, Reference::shift);
  }

  /** What stands between backticks. */
  public List<Span> codeSpans() {
    return placed(passage.inlines.code, Span::shift);
  }

  /** The runs that are struck through. */
  public List<Span> struck() {
    return placed(passage.inlines.struck, Span::shift);
  }

  public Optional<Metadata> metadata() {
    for (Span comment : passage.inlines.comments) {
      if (comment.start() >= passage.fact.end()) {
        Optional<Metadata> found = Metadata.parse(shared.source.text, comment);
        if (found.isPresent()) {
          return Optional.of(new Metadata(comment.shift(offset), found.get().fields()));
        }
      }
    }
    return Optional.empty();
  }

  public Optional<String> field(String key) {
    return metadata().map(metadata -> metadata.fields().get(key));
  }

  /** The source of a span of this entry. */
  public String source(Span span) {
    return span.shift(-offset).in(shared.source.text);
  }

  /** The fact on one line. It may hold a secret: show {@link #safeText} instead. */
  public String text() {
    return read(shared.source.text);
  }

  public String safeText() {
    return read(shared.source.masked.get());
  }

  private String read(String source) {
    return EntryLine.unescape(Words.oneLine(passage.fact.in(source)));
  }

  /** Equal for entries that differ only in case, spacing, tag order, pins and closing comments. */
  public String key() {
    String key = shared.key;
    if (key == null) {
      key = key(shared.tagNames, text());
      shared.key = key;
    }
    return key;
  }

  /** The {@link #key()} of an entry with these tags and this fact. */
  public static String key(List<String> tags, String fact) {
    var sorted = new ArrayList<>(tags);
    Collections.sort(sorted);
    return String.join(" ", sorted) + "\n" + plain(fact);
  }

  /** A fact without pins, and in lower case outside code, for comparing. */
  public static String plain(String fact) {
    return Words.lowerOutsideCode(withoutPins(fact));
  }

  public static String withoutPins(String fact) {
    return fact.indexOf('@') < 0 ? fact : fact.replaceAll(" \"@[0-9a-f]{8}\"|@[0-9a-f]{8}\\b", "");
  }

  private <T> List<T> placed(List<T> items, BiFunction<T, Integer, T> shift) {
    if (offset == 0 || items.isEmpty()) {
      return items;
    }
    var placed = new ArrayList<T>(items.size());
    for (T item : items) {
      placed.add(shift.apply(item, offset));
    }
    return placed;
  }
}
