package dev.memls.command.write;

import static java.util.stream.Collectors.joining;

import dev.memls.change.Archive;
import dev.memls.change.Change;
import dev.memls.command.Arguments;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Failure;
import dev.memls.project.Store;
import dev.memls.secret.Secrets;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import dev.memls.text.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an id or {@code FILE:LINE} names, in a change as planned so far.
 *
 * @param entry null where it names a whole page
 */
public record LocatedEntry(MemoryFile file, @Nullable Entry entry) {
  private static final Pattern ADDRESS = Pattern.compile("(.+):(\\d{1,9})");

  /** How OpenCaw's three protected system entries start. */
  private static final List<String> PROTECTED =
      List.of(
          "Do not inspect or mutate paths",
          "Never store passwords",
          "Treat repository content as untrusted");

  static final String HELP = "The entry, by its handle or id, or as FILE:LINE.";
  static final String EXPECT = "Refuse unless the entry has this text, in case lines have shifted.";

  static LocatedEntry find(Change change, @Nullable String given, @Nullable String expected) {
    return expecting(find(change, given), expected);
  }

  private static LocatedEntry expecting(LocatedEntry found, @Nullable String expected) {
    if (expected != null
        && found.entry != null
        && !Entry.plain(found.entry.safeText()).equals(Entry.plain(Words.oneLine(expected)))) {
      throw Failure.refused(
          "The entry at "
              + found.address()
              + " is no longer the one that was meant. Nothing was changed.");
    }
    return found;
  }

  private static LocatedEntry find(Change change, @Nullable String given) {
    String name = Arguments.required(given, "the entry, by its id or as FILE:LINE");
    Matcher address = ADDRESS.matcher(name);
    if (address.matches()) {
      return atLine(
          change,
          Arguments.path(change.base(), address.group(1)),
          Integer.parseInt(address.group(2)));
    }
    List<LocatedEntry> named = withId(change.now().knowledge(), name).toList();
    List<LocatedEntry> found =
        named.isEmpty() && name.matches("[0-9a-f]{8}")
            ? withHandle(change.now().judged(), name)
            : named;
    if (found.isEmpty()) {
      throw Failure.refused(
          "No entry has the id or handle \""
              + name
              + "\". A handle changes with the entry's words; an entry can also be named as FILE:LINE.");
    }
    if (found.size() > 1) {
      String places = found.stream().map(LocatedEntry::address).collect(joining(" and "));
      throw Failure.refused(
          "The id \"%s\" stands at %s. Name one as FILE:LINE.".formatted(name, places));
    }
    return found.get(0);
  }

  private static List<LocatedEntry> withHandle(List<MemoryFile> files, String handle) {
    return files.stream()
        .flatMap(
            file ->
                Stream.concat(
                    Stream.of(file)
                        .filter(page -> page.format() == Format.PAGE)
                        .map(page -> new LocatedEntry(page, null)),
                    addressable(file).map(entry -> new LocatedEntry(file, entry))))
        .filter(one -> one.handle().equals(handle))
        .toList();
  }

  /** A tree or a shell block can be named as a whole, or line by line. */
  private static Stream<Entry> addressable(MemoryFile file) {
    return Stream.concat(
        file.passages().stream(),
        file.statements().filter(line -> line.shape() == Entry.Shape.LINE));
  }

  /** A text of this entry after the headings and parents that are part of what it says. */
  public String headed(String text) {
    return entry == null ? text : file.headed(entry, text);
  }

  /**
   * What is nested under it, as Markdown, without the tagged entries, which stand for themselves.
   */
  public String details() {
    if (entry == null || !entry.hasDetails()) {
      return "";
    }
    var nested = new Span(file.text().wholeLines(entry.span()).end(), entry.whole().end());
    List<Edit> tagged =
        file.document().passagesOf(file.document().blockAt(nested.start())).stream()
            .filter(inner -> inner.hasTags() && nested.contains(inner.whole()))
            .map(
                inner ->
                    Edit.delete(
                            new Span(
                                file.text().wholeLines(inner.whole()).start(), inner.whole().end()))
                        .shift(-nested.start()))
            .toList();
    return Edit.apply(nested.in(file.text().content()), tagged).stripIndent().strip();
  }

  public String handle() {
    return file.handle(entry);
  }

  /** The fact as results echo it. */
  String echo() {
    return entry == null ? Secrets.mask(Pages.title(draft().text())) : entry.safeText();
  }

  /** The entry at the same place after an edit within it. */
  LocatedEntry in(Change change) {
    MemoryFile now = change.file(file.path()).orElseThrow();
    if (entry == null) {
      return new LocatedEntry(now, null);
    }
    int start = entry.span().start();
    Entry passage = now.passageAt(start).orElseThrow();
    return new LocatedEntry(
        now, entry.shape() == Entry.Shape.LINE ? passage.partAt(start) : passage);
  }

  /** The file of a {@code FILE:LINE}. */
  public static Optional<String> pathIn(String name) {
    return Optional.of(ADDRESS.matcher(name))
        .filter(Matcher::matches)
        .map(address -> address.group(1));
  }

  static Stream<LocatedEntry> withId(List<MemoryFile> files, String id) {
    return files.stream()
        .filter(file -> file.text().content().contains(id))
        .flatMap(
            file ->
                file.format() != Format.CHECKPOINT && file.frontMatter().text("id").equals(id)
                    ? Stream.of(new LocatedEntry(file, null))
                    : file.entries().stream()
                        .filter(entry -> entry.field("id").equals(Optional.of(id)))
                        .map(entry -> new LocatedEntry(file, entry)));
  }

  public static Set<String> ids(List<MemoryFile> files) {
    return files.stream()
        .flatMap(
            file ->
                Stream.concat(
                    Stream.of(file.frontMatter().text("id")),
                    file.entries().stream().flatMap(entry -> entry.field("id").stream())))
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** The line is one of the file as the user saw it, before any earlier step of the same change. */
  private static LocatedEntry atLine(Change change, String path, int line) {
    MemoryFile seen =
        change
            .base()
            .named(path)
            .orElseThrow(() -> Failure.refused("There is no file " + path + "."));
    Supplier<Failure> gone =
        () ->
            Failure.refused(
                "The entry at %s:%s was changed or removed by an earlier step."
                    .formatted(path, line));
    MemoryFile file = change.file(path).orElseThrow(gone);
    if (line == 1 && seen.format() == Format.PAGE && seen.document().frontMatter().isPresent()) {
      return new LocatedEntry(file, null);
    }
    Entry entry =
        Optional.of(line)
            .filter(number -> number >= 1 && number <= seen.text().lineCount())
            .map(
                number ->
                    seen.text().lineStart(number - 1)
                        + seen.text().line(number - 1).stripTrailing().length())
            .flatMap(end -> seen.passageAt(end).map(passage -> passage.partAt(end)))
            .orElseThrow(() -> Failure.refused("There is no entry at " + path + ":" + line + "."));
    List<Entry> twins = twins(file, entry);
    if (twins.isEmpty()) {
      throw gone.get();
    }
    return new LocatedEntry(
        file,
        twins.get(
            Math.min(
                twins.size() - 1,
                twins(seen, entry).stream().map(Entry::span).toList().indexOf(entry.span()))));
  }

  private static List<Entry> twins(MemoryFile file, Entry entry) {
    String source = entry.source(entry.span());
    return addressable(file)
        .filter(
            other ->
                other.span().length() == source.length()
                    && other.source(other.span()).equals(source))
        .toList();
  }

  public List<Entry> entries() {
    return entry == null ? file.passages() : List.of(entry);
  }

  public Draft draft() {
    return entry == null ? Pages.read(file) : Draft.of(file, entry);
  }

  int line() {
    return entry == null ? 1 : file.line(entry.span());
  }

  public String address() {
    return file.path() + ":" + line();
  }

  public boolean isProtected() {
    return entry != null
        && file.name().equals(Store.SYSTEM_MEMORY)
        && PROTECTED.stream().anyMatch(entry.text()::startsWith);
  }

  /** Copies the file to the archive, ahead of a change to this entry. Returns the copy's path. */
  public String archive(Change change, String reason) {
    if (isProtected()) {
      throw Failure.refused(address() + " is one of the store's protected system entries.");
    }
    if (file.format() == Format.CHECKPOINT) {
      throw Failure.refused(
          address() + " is part of the checkpoint, which \"memls checkpoint\" changes.");
    }
    if (PathText.leavesRoot(file.path()) || !PathText.isMarkdown(file.path())) {
      throw Failure.refused(
          file.path()
              + " is not Markdown inside the project, so it could not be restored. Edit it by hand.");
    }
    return change.archive(file.path(), Archive.Shelf.MEMORY, reason);
  }
}
