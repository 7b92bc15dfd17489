package dev.memls.audit;

import static java.util.stream.Collectors.groupingBy;

import dev.memls.claim.Status;
import dev.memls.lint.Finding;
import dev.memls.lint.Subject;
import dev.memls.memory.Document;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.ledger.LedgerLine;
import dev.memls.text.Span;
import dev.memls.text.Words;
import dev.memls.verdict.LedgerLines;
import dev.memls.verdict.Verdict;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A passage and its state.
 *
 * @param doubts the verdicts on it that a rule reports
 */
public record Standing(MemoryFile file, Entry entry, State state, List<Verdict> doubts) {
  private static final Pattern MAY_CLAIM = Pattern.compile("[`/\\d]");
  private static final int MOST_WORDS_OF_LABEL = 4;

  /** Of each passage that can be true or false. {@code findings} are those of the file. */
  public static List<Standing> in(Subject subject, List<Finding> findings) {
    Map<Span, List<Verdict>> doubts =
        findings.stream()
            .flatMap(finding -> finding.verdict().stream())
            .collect(groupingBy(verdict -> verdict.entry().span()));
    return subject
        .passages()
        .flatMap(entry -> entry.parts().stream())
        .filter(entry -> claimsSomething(entry) || doubts.containsKey(entry.span()))
        .map(entry -> of(subject, entry, doubts.getOrDefault(entry.span(), List.of())))
        .toList();
  }

  /** Whether its passages are audited unless it is named. A skill is often generic. */
  public static boolean isAudited(MemoryFile file) {
    return file.format().isKnowledge() && file.format() != Format.CHECKPOINT && !file.isReadOnly();
  }

  private static boolean claimsSomething(Entry entry) {
    String text = entry.text();
    boolean isLabel =
        entry.shape() == Entry.Shape.HEADING
            || (entry.shape() == Entry.Shape.LINE && text.startsWith("# "))
            || (Document.endsAsLeadIn(text) && Words.of(text).size() <= MOST_WORDS_OF_LABEL);
    return entry.shape() != Entry.Shape.LINK_DEFINITION
        && text.chars().anyMatch(Character::isLetter)
        && (!isLabel || MAY_CLAIM.matcher(text.replaceFirst("^\\W*+[\\d.]++", "")).find());
  }

  private static Standing of(Subject subject, Entry entry, List<Verdict> reported) {
    List<Verdict> doubts =
        reported.stream().filter(one -> one.status().needsReview() || !isPinned(one)).toList();
    return new Standing(subject.file(), entry, stateOf(subject, entry, doubts), doubts);
  }

  private static State stateOf(Subject subject, Entry entry, List<Verdict> doubts) {
    if (!doubts.isEmpty()) {
      return doubts.stream().allMatch(Standing::isPinned) ? State.REOPENED : State.STALE;
    }
    List<LedgerLine> lines = LedgerLines.in(subject.snapshot()).of(subject.file(), entry);
    boolean hasEvidence =
        lines.stream().anyMatch(line -> !line.evidence().isEmpty())
            || entry.citations().stream().anyMatch(citation -> citation.pin() != null);
    if (!hasEvidence) {
      return lines.stream().anyMatch(LedgerLine::instruction)
          ? State.INSTRUCTION
          : State.UNVERIFIED;
    }
    // A rule may be off, and evidence may lie where it cannot be read.
    List<Verdict> pinned = subject.verdictsOf(entry).stream().filter(Standing::isPinned).toList();
    if (pinned.stream().anyMatch(one -> one.status().needsReview())) {
      return State.REOPENED;
    }
    return pinned.isEmpty() || pinned.stream().anyMatch(one -> one.status() == Status.UNVERIFIED)
        ? State.UNVERIFIED
        : State.VERIFIED;
  }

  private static boolean isPinned(Verdict verdict) {
    return verdict.evidence().isPresent()
        || (verdict.isCitation() && verdict.cited().citation().pin() != null);
  }

  int lines() {
    return file.text().lineOf(entry.span().end()) - file.text().lineOf(entry.span().start()) + 1;
  }
}
