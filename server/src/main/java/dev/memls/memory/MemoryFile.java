package dev.memls.memory;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;

import dev.memls.memo.Cache;
import dev.memls.memo.Lazy;
import dev.memls.secret.Secrets;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import dev.memls.text.Sha256;
import dev.memls.text.Span;
import dev.memls.text.Text;
import dev.memls.text.Words;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One memory file at one moment. */
public final class MemoryFile {
  /** Declares that every bullet of a file must have tags. */
  public static final String TAGGED_MARKER = "<!-- memls: tagged -->";

  /** The path of a {@link #probe}. */
  public static final String UNWRITTEN = "(unwritten)";

  private static final int LONGEST_QUALIFIER = 120;
  private static final int MOST_EQUALS = 100;

  private final String path;
  private final Role role;
  private final Document document;
  private final List<Integer> damage;
  private final @Nullable String unreadable;
  private final Lazy<List<Entry>> entries =
      new Lazy<>(() -> passages().stream().filter(Entry::isFact).toList());
  private final Lazy<Map<String, List<Entry>>> statementsByKey =
      new Lazy<>(() -> statements().collect(groupingBy(Entry::key)));
  private final Lazy<Map<Span, Repeat>> repeats = new Lazy<>(this::findRepeats);
  private final Lazy<Boolean> expectsTags = new Lazy<>(this::countTagged);
  private final Lazy<Map<String, List<Target>>> pinnedTargets = new Lazy<>(this::findPinned);
  private final Lazy<Checkpoint> checkpoint = new Lazy<>(() -> Checkpoint.read(document()));
  private final Lazy<Yaml> frontMatter =
      new Lazy<>(
          () -> document().frontMatter().map(span -> Yaml.read(text(), span)).orElse(Yaml.EMPTY));

  private final Lazy<Map<Boolean, List<Conflict>>> conflictsByExample =
      new Lazy<>(
          () ->
              document().census().withMarkers() == 0
                  ? Map.of()
                  : Conflict.in(text()).stream().collect(partitioningBy(this::looksLikeExample)));
  private final Cache<Span, String> handles = new Cache<>();
  private final Lazy<FrontMatter> header = new Lazy<>(() -> FrontMatter.read(text()));

  public MemoryFile(String path, Role role, Document document, List<Integer> damage) {
    this(path, role, document, damage, null);
  }

  private MemoryFile(
      String path,
      Role role,
      Document document,
      List<Integer> damage,
      @Nullable String unreadable) {
    this.path = path;
    this.role = role;
    this.document = document;
    this.damage = damage;
    this.unreadable = unreadable;
  }

  /** The same file as another project sees it, under another path. */
  public MemoryFile at(String otherPath) {
    return new MemoryFile(otherPath, role, document, damage, unreadable);
  }

  /** Another version of the same file. */
  public MemoryFile withText(String text) {
    return new MemoryFile(path, role, Document.parse(text, document), List.of());
  }

  /** A tagged file that is nowhere, for judging text before it is written. */
  public static MemoryFile probe(String text) {
    return probe(text, Format.TAGGED);
  }

  public static MemoryFile probe(String text, Format format) {
    return new MemoryFile(
        UNWRITTEN, new Role(format, Owner.STORE), Document.parse(text), List.of());
  }

  /** A file that is there and could not be read. It has no text. */
  public static MemoryFile unreadable(String path, Role role, String reason) {
    return new MemoryFile(path, role, Document.parse(""), List.of(), reason);
  }

  /** Relative to the root, or absolute for a file outside it. */
  public String path() {
    return path;
  }

  public String name() {
    return PathText.name(path);
  }

  public Role role() {
    return role;
  }

  public Format format() {
    return role.format();
  }

  public Owner owner() {
    return role.owner();
  }

  public Document document() {
    return document;
  }

  public Text text() {
    return document.text();
  }

  /** See {@link Decoded#damage}. */
  public List<Integer> damage() {
    return damage;
  }

  public Optional<String> whyUnreadable() {
    return Optional.ofNullable(unreadable);
  }

  /** Whether no fix or command may change it. */
  public boolean isReadOnly() {
    return owner() == Owner.LWC
        || !damage.isEmpty()
        || unreadable != null
        || !conflicts().isEmpty();
  }

  /** The conflicts that the text alone proves. */
  public List<Conflict> conflicts() {
    return conflictsByExample.get().getOrDefault(false, List.of());
  }

  /** Markers in a code block of a file that speaks of conflicts. Only git can tell real ones. */
  public List<Conflict> exampleConflicts() {
    return conflictsByExample.get().getOrDefault(true, List.of());
  }

  private boolean looksLikeExample(Conflict conflict) {
    return document
            .passageAt(conflict.span().start())
            .filter(entry -> entry.shape() == Entry.Shape.CODE)
            .isPresent()
        && text().content().toLowerCase(Locale.ROOT).contains("conflict");
  }

  /** A fact after its {@link #qualifiers}, as in "Never: Push to main." */
  public String headed(Entry entry, String fact) {
    return heading(entry).map(above -> above + ": ").orElse("") + fact;
  }

  /** Its qualifiers on one line, if it has any. */
  public Optional<String> heading(Entry entry) {
    return qualifiers(entry).stream()
        .map(
            above ->
                Words.shorten(
                    above.safeText().replaceAll("^\\*++|[:：*]++$", ""), LONGEST_QUALIFIER))
        .reduce((outer, inner) -> outer + " > " + inner);
  }

  /**
   * The file with spaces in place of conflict markers, which Markdown would take for text and
   * headings.
   */
  public MemoryFile withoutMarkers() {
    List<Edit> blanks =
        conflicts().stream()
            .flatMap(conflict -> conflict.markers().stream())
            .map(marker -> new Edit(marker, " ".repeat(marker.length())))
            .toList();
    return blanks.isEmpty()
        ? this
        : new MemoryFile(
            path, role, Document.parse(Edit.apply(text().content(), blanks), document), damage);
  }

  /**
   * What an entry's meaning depends on: its headings below the title, its lead-in and its parents,
   * outermost first.
   */
  public List<Entry> qualifiers(Entry entry) {
    return document.qualifiers(entry);
  }

  public boolean isMap() {
    return format() == Format.TAGGED && name().equals("REPO_MAP.md");
  }

  /** Facts, headings and code blocks. */
  public List<Entry> passages() {
    return format() == Format.CHECKPOINT ? checkpoint().entries() : document.passages();
  }

  /** The facts. */
  public List<Entry> entries() {
    return entries.get();
  }

  public Optional<Entry> passageAt(int offset) {
    return format() == Format.CHECKPOINT
        ? passages().stream().filter(entry -> entry.span().touches(offset)).findFirst()
        : document.passageAt(offset);
  }

  /** Brackets are tags only in a tagged file. */
  public boolean isTagged(Entry entry) {
    return format() == Format.TAGGED && entry.hasTags();
  }

  public List<String> tagNames(Entry entry) {
    return isTagged(entry) ? entry.tagNames() : List.of();
  }

  /** The well-formed tags in a page's front matter. */
  public List<String> pageTags() {
    return format() != Format.PAGE
        ? List.of()
        : frontMatter().list("tags").stream()
            .flatMap(tag -> Stream.of(tag.split(",", -1)))
            .map(String::strip)
            .filter(Tag::isWellFormed)
            .distinct()
            .toList();
  }

  /** The line, from 1, on which a span starts. */
  public int line(Span span) {
    return text().lineOf(span.start()) + 1;
  }

  /**
   * A name for an entry that stays while lines shift: its id, else a hash of its file, headings and
   * words. Null stands for a whole page.
   */
  public String handle(@Nullable Entry entry) {
    return entry == null ? findHandle(null) : handles.get(entry.span(), () -> findHandle(entry));
  }

  private String findHandle(@Nullable Entry entry) {
    Optional<String> id = entry == null ? Optional.of(frontMatter().text("id")) : entry.field("id");
    return id.filter(name -> name.matches("[\\w.-]++"))
        .map(Secrets::mask)
        .orElseGet(
            () -> {
              Stream<Entry> parts =
                  entry == null
                      ? Stream.empty()
                      : Stream.concat(qualifiers(entry).stream(), Stream.of(entry));
              return Sha256.of(
                      path
                          + parts
                              .map(
                                  part ->
                                      "\n" + part.tagNames() + Entry.withoutPins(part.safeText()))
                              .collect(joining())
                          + (entry == null ? "" : rankAmongEquals(entry)))
                  .substring(0, 8);
            });
  }

  /** Counted from the end, so that settling equal passages from the top keeps the other handles. */
  private String rankAmongEquals(Entry entry) {
    if (entry.hasTags() && !document.bulletHashes().mayHaveAnEqual(entry)) {
      return "";
    }
    List<String> place = qualifiers(entry).stream().map(Entry::key).toList();
    long later =
        statementsByKey.get().getOrDefault(entry.key(), List.of()).stream()
            .filter(other -> other.span().start() > entry.span().start())
            .limit(MOST_EQUALS)
            .filter(other -> qualifiers(other).stream().map(Entry::key).toList().equals(place))
            .count();
    return later == 0 ? "" : "\n" + later;
  }

  /** All that can be true or false: its passages, with trees and shell blocks line by line. */
  public Stream<Entry> statements() {
    return passages().stream().flatMap(passage -> passage.parts().stream());
  }

  /** {@code FILE:LINE}. */
  public String address(Entry entry) {
    return path + ":" + line(entry.span());
  }

  public Collection<Repeat> repeats() {
    return repeats.get().values();
  }

  /** What an entry repeats, if it does. */
  public Optional<Repeat> repeatAt(Span entry) {
    return Optional.ofNullable(repeats.get().get(entry));
  }

  private Map<Span, Repeat> findRepeats() {
    var bySpan = new LinkedHashMap<Span, Repeat>();
    Repeat.in(document, format()).forEach(found -> bySpan.put(found.repeat().span(), found));
    return Collections.unmodifiableMap(bySpan);
  }

  /** What its pinned citations point at in a file, whose path they write like this. */
  public List<Target> pinnedTargets(String citedPath) {
    return pinnedTargets.get().getOrDefault(citedPath, List.of());
  }

  private Map<String, List<Target>> findPinned() {
    return passages().stream()
        .flatMap(entry -> entry.citations().stream())
        .filter(citation -> citation.pin() != null)
        .collect(
            groupingBy(Citation::path, Collectors.mapping(Citation::target, Collectors.toList())));
  }

  public Checkpoint checkpoint() {
    return checkpoint.get();
  }

  /** The front matter as agents read it, which is more lenient than YAML. */
  public FrontMatter header() {
    return header.get();
  }

  public Yaml frontMatter() {
    return frontMatter.get();
  }

  /** Whether the file says, by its marker or by most of its bullets, that all should have tags. */
  public boolean expectsTags() {
    return expectsTags.get();
  }

  private boolean countTagged() {
    Census census = document.census();
    return (census.tagged() > 0 && census.tagged() >= census.untagged())
        || document.comments().stream()
            .anyMatch(comment -> text().content().startsWith(TAGGED_MARKER, comment.start()));
  }

  /** A bullet under another is a detail of it, and needs no tags of its own. */
  public static boolean isTopBullet(Entry entry) {
    return entry.shape() == Entry.Shape.BULLET && entry.depth() == 0;
  }
}
