package dev.memls.command.hook;

import static java.util.Comparator.comparing;

import dev.memls.code.PathResolver;
import dev.memls.code.Source;
import dev.memls.engine.Engine;
import dev.memls.lint.Subject;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import dev.memls.verdict.Judge;
import dev.memls.verdict.LedgerLines;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the facts that cite a file or name what it defines, from the text of both alone.
 *
 * @param memory the paths of the project's memory
 * @param input what a tool was given, which has the names that an edit took out
 */
record Related(
    Engine engine, Snapshot snapshot, Collection<String> memory, String path, String input) {

  /** How closely a fact is tied to the file, from most to least. */
  enum Tie {
    CITES_CODE,
    NAMES_CODE,
    CITES_FILE,
    NAMED_IN_EDIT
  }

  /** {@code subject} is focused on the entry. */
  record Fact(Subject subject, Entry entry, Tie tie) {
    MemoryFile file() {
      return subject.file();
    }

    String handle() {
      return file().handle(entry);
    }

    boolean isAboutTheFileNow() {
      return tie != Tie.NAMED_IN_EDIT && entry.isFact() && !entry.isLabel();
    }

    boolean isDoubted() {
      return tie == Tie.CITES_CODE
          && Stream.concat(
                  subject.citationsOf(entry).stream(),
                  subject.evidence().filter(one -> one.entry().span().equals(entry.span())))
              .anyMatch(anchor -> anchor.status().needsReview());
    }

    /** Equal for the same fact in two files. */
    String words() {
      return Entry.plain(entry.safeText());
    }

    String describe() {
      return Words.shorten(
              file().headed(entry, Entry.withoutPins(entry.safeText())), Lines.FACT_CHARS)
          + (isDoubted() ? " (its code has changed since)" : "");
    }
  }

  List<Fact> facts() {
    Optional<Source> source = engine.judge().code(snapshot).source(path);
    Set<String> edited = QuickLook.words(input);
    Set<String> words = QuickLook.words(source.map(Source::content).orElse(""));
    return memory.stream()
        .filter(other -> !other.equals(path))
        .flatMap(other -> snapshot.named(other).stream())
        .filter(
            file ->
                file.format().isKnowledge()
                    && file.format() != Format.CHECKPOINT
                    && file.conflicts().isEmpty())
        .flatMap(
            file ->
                file.passages().stream()
                    .flatMap(
                        entry ->
                            verifiedHere(file, entry)
                                .or(() -> cites(file, entry))
                                .or(() -> names(entry, source, words, edited))
                                .map(
                                    tie ->
                                        new Fact(
                                            engine.subject(snapshot, file).focusedOn(entry.span()),
                                            entry,
                                            tie))
                                .stream()))
        .sorted(comparing(Fact::tie))
        .toList();
  }

  private Optional<Tie> verifiedHere(MemoryFile file, Entry entry) {
    return entry.parts().stream()
        .flatMap(part -> LedgerLines.in(snapshot).of(file, part).stream())
        .flatMap(line -> line.evidence().stream())
        .filter(evidence -> evidence.path().equals(path))
        .map(evidence -> evidence.cites().equals(path) ? Tie.CITES_FILE : Tie.CITES_CODE)
        .min(Comparator.naturalOrder());
  }

  private Optional<Tie> cites(MemoryFile file, Entry entry) {
    return entry.citations().stream()
        .filter(
            citation -> citation.path().endsWith(PathText.name(path)) && leadsHere(file, citation))
        .map(citation -> citation.isWhole() ? Tie.CITES_FILE : Tie.CITES_CODE)
        .min(Comparator.naturalOrder());
  }

  private boolean leadsHere(MemoryFile file, Citation citation) {
    return PathResolver.bases(file, citation).stream()
        .map(base -> PathText.join(base, citation.path()))
        .filter(read -> read.equals(path) || snapshot.exists(read))
        .findFirst()
        .map(path::equals)
        .orElseGet(
            () -> engine.judge().code(snapshot).endingIn(citation.path()).equals(List.of(path)));
  }

  private static Optional<Tie> names(
      Entry entry, Optional<Source> source, Set<String> words, Set<String> edited) {
    List<String> names =
        entry.codeSpans().stream()
            .map(entry::source)
            .filter(span -> !span.contains("/"))
            .flatMap(span -> QuickLook.words(span).stream())
            .toList();
    if (names.stream()
        .anyMatch(
            name ->
                words.contains(name)
                    && source.filter(text -> Judge.declares(text, name)).isPresent())) {
      return Optional.of(Tie.NAMES_CODE);
    }
    return Optional.of(Tie.NAMED_IN_EDIT).filter(tie -> names.stream().anyMatch(edited::contains));
  }
}
