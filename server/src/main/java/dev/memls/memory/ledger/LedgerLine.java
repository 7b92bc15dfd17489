package dev.memls.memory.ledger;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.text.Sha256;
import dev.memls.text.Words;
import java.util.List;
import java.util.stream.Stream;

/**
 * What someone vouched for of one passage.
 *
 * @param passage a hash of its words
 * @param file where it stood. Empty, as {@code words} is, for a file that git ignores.
 * @param words enough of them to know it by
 * @param instruction whether no code can make it false
 * @param accepted a word for each stale claim in it that is meant as it stands
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
@JsonPropertyOrder("passage")
public record LedgerLine(
    String passage,
    String file,
    String words,
    List<Evidence> evidence,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean instruction,
    List<String> accepted) {
  private static final int WORDS_CHARS = 60;

  public static LedgerLine of(MemoryFile file, Entry entry, boolean isPrivate) {
    return new LedgerLine(
        keyOf(file, entry),
        isPrivate ? "" : file.path(),
        isPrivate ? "" : Words.shorten(Entry.withoutPins(entry.safeText()), WORDS_CHARS),
        List.of(),
        false,
        List.of());
  }

  /**
   * The same wherever the passage stands, and however it is wrapped, padded or pinned. A name in a
   * tree means nothing without its folders. Stored ledgers depend on every detail.
   */
  public static String keyOf(MemoryFile file, Entry entry) {
    Stream<String> folders =
        entry.shape() == Entry.Shape.LINE
            ? file.document().contextOf(entry).stream()
                .filter(above -> above.shape() == Entry.Shape.LINE)
                .map(above -> above.text().split(" ", 2)[0])
            : Stream.empty();
    String words =
        Stream.concat(folders, Stream.of(Entry.withoutPins(entry.safeText())))
            .collect(joining("\n"));
    return Sha256.of(Words.asTheyLook(words)).substring(0, 12);
  }

  public LedgerLine verifiedBy(List<Evidence> code) {
    return new LedgerLine(passage, file, words, code, false, accepted);
  }

  public LedgerLine asInstruction() {
    return new LedgerLine(passage, file, words, List.of(), true, accepted);
  }

  public LedgerLine accepting(List<String> claims) {
    return new LedgerLine(
        passage, file, words, evidence, instruction, claims.stream().distinct().sorted().toList());
  }

  /** What another line says, of this one's passage. */
  public LedgerLine like(LedgerLine other) {
    return new LedgerLine(passage, file, words, other.evidence, other.instruction, other.accepted);
  }
}
