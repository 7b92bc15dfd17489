package dev.memls.verdict;

import static java.util.function.Predicate.not;

import dev.memls.claim.Doubt;
import dev.memls.claim.Status;
import dev.memls.claim.list.Member;
import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CurrentCode;
import dev.memls.code.Pin;
import dev.memls.git.Commit;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Target;
import dev.memls.memory.ledger.Evidence;
import dev.memls.mention.Counts;
import dev.memls.text.Markdown;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The verdict on a folder that a passage was verified by, which pins the names of its entries. */
final class FolderVerdict extends EvidenceVerdict {
  private static final int MOST_NAMED = 6;

  private final @Nullable String folder;
  private final List<String> entries;

  /** {@code folder} is where it is now. */
  FolderVerdict(
      CurrentCode code, MemoryFile file, Entry entry, Evidence evidence, Optional<String> folder) {
    super(code, file, entry, evidence);
    this.folder = folder.orElse(null);
    this.entries = folder.map(path -> Pinning.entriesOf(code, path)).orElse(List.of());
  }

  @Override
  public Status status() {
    if (folder == null) {
      return Status.MISSING;
    }
    return Pin.of(entries).equals(evidence.pin()) ? Status.CURRENT : Status.CHANGED;
  }

  @Override
  public List<CodePlace> places() {
    return Stream.ofNullable(folder).map(CodePlace::whole).toList();
  }

  @Override
  public boolean restsOn(String path, Target.@Nullable Lines lines) {
    return lines == null
        && (PathText.isWithin(path(), path) || PathText.folder(path).equals(path()));
  }

  private List<String> gained() {
    return evidence.entries().isEmpty()
        ? List.of()
        : entries.stream().filter(not(evidence.entries()::contains)).toList();
  }

  private List<String> lost() {
    return evidence.entries().stream().filter(not(entries::contains)).toList();
  }

  @Override
  public String note() {
    if (status() != Status.CHANGED) {
      return folder == null ? text() + " is not there." : "";
    }
    List<String> changes =
        Stream.of(Map.entry("gained ", gained()), Map.entry("lost ", lost()))
            .filter(change -> !change.getValue().isEmpty())
            .map(
                change ->
                    change.getKey()
                        + Words.list(
                            change.getValue().stream().map(Markdown::code).toList(), MOST_NAMED))
            .toList();
    return "That folder has "
        + (changes.isEmpty() ? "other entries now" : String.join(", and ", changes))
        + ".";
  }

  @Override
  public String reason() {
    return "This was verified by %s. %s".formatted(Markdown.code(text()), note());
  }

  @Override
  public List<Commit> commits() {
    return List.of();
  }

  /** A passage that names none of the entries only says what the folder is for. */
  @Override
  public Optional<Doubt> doubt() {
    if (!status().needsReview()) {
      return Optional.empty();
    }
    String said = Member.keyOf(entry().source(entry().whole()) + " ");
    Predicate<String> isNamed =
        name -> Member.keyOf(name).length() > 2 && said.contains(Member.keyOf(name));
    if (folder == null || lost().stream().anyMatch(isNamed)) {
      return Optional.of(Doubt.HIGH);
    }
    boolean lists =
        entries.stream().filter(isNamed).count() > 1
            || Counts.in(entry().text()).findAny().isPresent();
    boolean onlyTests =
        Stream.concat(gained().stream(), lost().stream())
            .allMatch(name -> name.startsWith(".") || CodeFiles.isTest(name));
    return Optional.of(
        lists && (!onlyTests || evidence.entries().isEmpty() || CodeFiles.isTest(folder + "/"))
            ? Doubt.MEDIUM
            : Doubt.LOW);
  }

  @Override
  public Optional<String> whyUnchecked() {
    return Optional.empty();
  }

  @Override
  public String state() {
    return String.join("\n", entries);
  }

  @Override
  public boolean isCausedBy(TouchedCode change) {
    return change.has(evidence.path())
        && !Pinning.entriesOf(code.at(change.base(), List.of(evidence.path())), evidence.path())
            .equals(entries);
  }

  @Override
  public boolean hasBaseline() {
    return true;
  }
}
