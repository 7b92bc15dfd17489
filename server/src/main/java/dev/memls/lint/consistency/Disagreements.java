package dev.memls.lint.consistency;

import static java.util.stream.Collectors.toSet;

import dev.memls.host.Hosts;
import dev.memls.memo.Batch;
import dev.memls.memo.Cache;
import dev.memls.memory.Citation;
import dev.memls.memory.Document;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Tag;
import dev.memls.project.Loads;
import dev.memls.project.Snapshot;
import dev.memls.text.Span;
import dev.memls.wording.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the entries that load together and give one subject two answers. */
public final class Disagreements {

  /** An entry, and what it says of a subject. */
  public record Said(MemoryFile file, Entry entry, String answer) {}

  private static final Pattern EVIDENCE = Pattern.compile(" ?Evidence: `.*");

  /** More entries on one subject are a list of cases. */
  private static final int PAIR = 2;

  private record Subjects(Cache<MemoryFile, Map<String, List<Said>>> byFile) {}

  private Disagreements() {}

  /**
   * The entry of this file or an earlier one that an entry contradicts.
   *
   * @param inFile gives the entries of its own file that speak of a subject
   */
  public static Optional<Said> withAdded(
      Snapshot snapshot, MemoryFile file, Entry entry, Function<String, Stream<Entry>> inFile) {
    return find(
        together(snapshot, file),
        file,
        entry,
        (other, subject) ->
            other.equals(file)
                ? bySubject(file, inFile.apply(subject).limit(PAIR + 1).toList())
                    .getOrDefault(subject, List.of())
                : said(snapshot, other, subject));
  }

  public static Set<String> subjectsOf(Entry entry) {
    return statements(entry).stream().map(Statement::subject).collect(toSet());
  }

  /** Whether two entries give one subject two answers, wherever they stand. */
  public static boolean between(Entry one, Entry other) {
    return statements(one).stream()
        .anyMatch(
            said ->
                statements(other).stream()
                    .anyMatch(
                        too ->
                            too.subject().equals(said.subject())
                                && !too.answer().equals(said.answer())));
  }

  /** A file for a sub-folder is there to differ from those above it. */
  static List<MemoryFile> together(Snapshot snapshot, MemoryFile file) {
    String folder = Loads.folderServed(file.path());
    Stream<MemoryFile> before =
        LoadOrder.before(snapshot, file).stream()
            .filter(
                other ->
                    Hosts.ownerOf(other.path()).isEmpty()
                        || Loads.folderServed(other.path()).equals(folder));
    return Stream.concat(before, Stream.of(file))
        .filter(other -> other.conflicts().isEmpty() && !other.name().contains(".local."))
        .toList();
  }

  static Optional<Said> with(
      Snapshot snapshot, List<MemoryFile> together, MemoryFile file, Entry entry) {
    return find(together, file, entry, (other, subject) -> said(snapshot, other, subject));
  }

  private static Optional<Said> find(
      List<MemoryFile> together,
      MemoryFile file,
      Entry entry,
      BiFunction<MemoryFile, String, List<Said>> saidIn) {
    for (Statement statement : statements(entry)) {
      List<List<Said>> byFile =
          together.stream().map(other -> saidIn.apply(other, statement.subject())).toList();
      if (together.contains(file) && byFile.stream().mapToInt(List::size).sum() == PAIR) {
        Optional<Said> other =
            byFile.stream()
                .flatMap(List::stream)
                .filter(
                    said ->
                        !said.answer.equals(statement.answer()) && isSameCase(file, entry, said))
                .findFirst();
        if (other.isPresent()) {
          return other;
        }
      }
    }
    return Optional.empty();
  }

  /** Under other headings, or with other tags than its kind, a fact is about something else. */
  private static boolean isSameCase(MemoryFile file, Entry entry, Said other) {
    return circumstances(file, entry).equals(circumstances(other.file, other.entry))
        && new Wording(file, entry, Span.at(entry.fact().start())).journal().isEmpty()
        && entry.citations().stream()
            .map(Citation::path)
            .toList()
            .containsAll(
                other.entry.citations().stream()
                    .map(Citation::path)
                    .filter(path -> !entry.citations().isEmpty())
                    .toList());
  }

  private static Set<String> circumstances(MemoryFile file, Entry entry) {
    return Stream.concat(
            file.qualifiers(entry).stream().map(above -> Entry.plain(above.text())),
            entry.tagNames().stream()
                .filter(tag -> !tag.startsWith("kind:") && !tag.equals(Tag.CORE)))
        .collect(toSet());
  }

  private static List<Said> said(Snapshot snapshot, MemoryFile file, String subject) {
    return snapshot
        .derived()
        .get(Subjects.class, () -> new Subjects(new Cache<>()))
        .byFile
        .get(file, () -> bySubject(file, file.entries()))
        .getOrDefault(subject, List.of());
  }

  private static Map<String, List<Said>> bySubject(MemoryFile file, List<Entry> entries) {
    List<List<Statement>> statements = Batch.map(entries, Disagreements::statements);
    var bySubject = new HashMap<String, List<Said>>();
    for (int i = 0; i < entries.size(); i++) {
      for (Statement statement : statements.get(i)) {
        bySubject
            .computeIfAbsent(statement.subject(), key -> new ArrayList<>(1))
            .add(new Said(file, entries.get(i), statement.answer()));
      }
    }
    return bySubject;
  }

  /** They are kept with the parsed entry, so that an edit reads only what it changed. */
  private static List<Statement> statements(Entry entry) {
    return entry.derived().get(Statements.class, () -> read(entry)).all;
  }

  private record Statements(List<Statement> all) {}

  private static Statements read(Entry entry) {
    boolean states =
        (entry.shape() == Entry.Shape.BULLET || entry.shape() == Entry.Shape.PARAGRAPH)
            && entry.struck().isEmpty()
            && !entry.hasDetails()
            && !Document.isLeadIn(entry);
    return new Statements(
        states ? Statement.in(EVIDENCE.matcher(entry.text()).replaceFirst("")) : List.of());
  }
}
