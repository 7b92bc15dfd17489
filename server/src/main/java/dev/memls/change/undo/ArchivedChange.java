package dev.memls.change.undo;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;

import dev.memls.change.Archive;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Removal;
import dev.memls.project.Snapshot;
import dev.memls.text.Edit;
import dev.memls.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One file before and after the change that an archive was made for. A deleted file is empty.
 *
 * @param recorded false where the archive has no copy from after, and that was worked out
 */
public record ArchivedChange(MemoryFile before, MemoryFile after, boolean recorded) {
  private static final String PURGE = "purge-";

  /** The share of their words that two wordings of one fact have in common. */
  private static final double SAME_FACT = 0.5;

  /**
   * Empty if the change cannot be told.
   *
   * @param all the store's archives, newest first
   * @param now the archived file as it is, from which the copies take their format
   */
  public static Optional<ArchivedChange> of(
      Snapshot snapshot, Archive archive, List<Archive> all, MemoryFile now) {
    Function<String, Optional<MemoryFile>> copy =
        path -> snapshot.content(path).text().map(now::withText);
    Optional<MemoryFile> before = copy.apply(archive.file());
    Optional<MemoryFile> after = copy.apply(Archive.afterCopyOf(archive.file()));
    if (before.isEmpty() || after.isPresent()) {
      return before.map(old -> new ArchivedChange(old, after.orElseThrow(), true));
    }
    List<Archive> versions =
        all.stream().filter(other -> other.original().equals(archive.original())).toList();
    int index = versions.indexOf(archive);
    Optional<Archive> newer = index == 0 ? Optional.empty() : Optional.of(versions.get(index - 1));
    boolean ordered =
        Stream.concat(Stream.of(archive), newer.stream()).allMatch(one -> isOrdered(one, versions));
    if (!ordered && !archive.reason().startsWith(PURGE)) {
      return Optional.empty();
    }
    MemoryFile next = newer.flatMap(other -> copy.apply(other.file())).orElse(now);
    return workedOut(archive.reason(), before.get(), next)
        .map(text -> new ArchivedChange(before.get(), now.withText(text), false));
  }

  /** Names do not order two kinds of change in one second, and a copy loses the file times. */
  private static boolean isOrdered(Archive archive, List<Archive> versions) {
    return versions.stream()
        .noneMatch(
            other ->
                other.time().equals(archive.time()) && !other.reason().equals(archive.reason()));
  }

  /** The text after the change, where its reason and the next known version leave no choice. */
  private static Optional<String> workedOut(String reason, MemoryFile before, MemoryFile next) {
    String text = before.text().content();
    boolean purge = reason.startsWith(PURGE);
    if (before.format() == Format.PAGE && (purge || next.text().length() == 0)) {
      return Optional.of("");
    }
    List<Entry> gone = notIn(before, next, Entry::key);
    if (purge) {
      List<Entry> tagged =
          before.entries().stream()
              .filter(
                  entry ->
                      entry.tagNames().stream()
                          .anyMatch(tag -> reason.equals(PURGE + Words.slug(tag))))
              .toList();
      return Optional.of(Edit.apply(text, Removal.ofAll(before, tagged.stream())))
          .filter(purged -> !tagged.isEmpty());
    }
    if (gone.isEmpty()) {
      return Optional.empty();
    }
    Entry first = gone.get(0);
    if (reason.equals("remove") && gone.stream().allMatch(e -> first.whole().contains(e.span()))) {
      return Optional.of(Edit.apply(text, new Removal(before, first).edits()));
    }
    if (Set.of("update", "replace").contains(reason) && gone.size() == 1) {
      return successor(first, notIn(next, before, Entry::key))
          .map(entry -> new Edit(first.span(), entry.source(entry.span())))
          .map(edit -> Edit.apply(text, List.of(edit)));
    }
    return Optional.empty();
  }

  /** The one new entry with the old one's id or, if that had none, with most of its words. */
  private static Optional<Entry> successor(Entry old, List<Entry> fresh) {
    List<Entry> candidates =
        fresh.stream()
            .filter(
                entry ->
                    old.field("id").isPresent()
                        ? entry.field("id").equals(old.field("id"))
                        : Words.overlap(Words.of(entry.text()), Words.of(old.text())) >= SAME_FACT)
            .toList();
    return candidates.size() == 1 ? Optional.of(candidates.get(0)) : Optional.empty();
  }

  /** The facts of one version that the other has fewer of. */
  private static List<Entry> notIn(
      MemoryFile version, MemoryFile other, Function<Entry, String> identity) {
    Map<String, Integer> left =
        other.entries().stream().collect(groupingBy(identity, summingInt(entry -> 1)));
    return version.entries().stream()
        .filter(entry -> left.merge(identity.apply(entry), -1, Integer::sum) < 0)
        .toList();
  }

  /** The facts that it took out or reworded or, if there are none, those that it added. */
  public List<String> facts() {
    Function<Entry, String> source = entry -> entry.source(entry.span());
    List<Entry> taken = notIn(before, after, source);
    return (taken.isEmpty() ? notIn(after, before, source) : taken)
        .stream().map(Entry::safeText).toList();
  }
}
