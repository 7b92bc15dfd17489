package dev.memls.lint;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import dev.memls.lint.drift.VerdictRule;
import dev.memls.lint.validity.UncheckedFile;
import dev.memls.memory.Block;
import dev.memls.memory.BlockResults;
import dev.memls.memory.Document;
import dev.memls.memory.Ignores;
import dev.memls.platform.Failure;
import dev.memls.platform.Log;
import dev.memls.project.Severity;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Runs the rules over one project's files. */
public final class Linter {

  private static final Comparator<Finding> IN_ORDER =
      comparingInt(finding -> finding.span().start());

  /** The findings in the blocks of the version of a file that was checked last. */
  private record BlockFindings(
      BlockContext context, List<Rule> rules, Document document, BlockResults<Finding> findings) {
    BlockFindings(BlockContext context, List<Rule> rules) {
      this(
          context,
          rules,
          Document.EMPTY,
          new BlockResults<>(block -> checkBlock(context, rules, block)));
    }

    BlockFindings after(Document now) {
      return new BlockFindings(context, rules, now, findings.after(now.changeSince(document)));
    }
  }

  private record Place(Rule rule, Span span) {
    static Place of(Finding finding) {
      return new Place(finding.rule(), finding.span());
    }
  }

  private final List<Rule> rules;
  private final Map<String, BlockFindings> remembered = new ConcurrentHashMap<>();

  public Linter() {
    this(Rules.ALL);
  }

  Linter(List<Rule> rules) {
    this.rules = rules;
  }

  public List<Finding> all(Subject subject) {
    return merge(quick(subject), slow(subject));
  }

  public static List<Finding> merge(List<Finding> quick, List<Finding> slow) {
    Set<Place> reconsidered =
        slow.stream()
            .filter(finding -> finding.rule() instanceof SecondLook)
            .map(Place::of)
            .collect(toSet());
    var all = new ArrayList<>(quick);
    all.removeIf(finding -> reconsidered.contains(Place.of(finding)));
    all.addAll(slow);
    all.sort(IN_ORDER);
    return all;
  }

  /**
   * What the file's own text shows. Only the blocks that are new since the last call are looked at.
   */
  public List<Finding> quick(Subject subject) {
    List<Rule> active = active(subject);
    var found = new ArrayList<Finding>();
    checkBlocks(subject, active, found);
    for (Rule rule : active) {
      guarded(rule, found, () -> rule.checkFile(subject, found));
    }
    return settle(subject, found);
  }

  /** What takes the rest of the project to see. */
  public List<Finding> slow(Subject subject) {
    var found = new ArrayList<Finding>();
    List<Rule> active = active(subject);
    var inBlocks = new ArrayList<Finding>();
    checkBlocks(subject, active, inBlocks);
    for (Rule rule : active) {
      guarded(rule, found, () -> rule.checkProject(subject, found));
      if (rule instanceof SecondLook second) {
        List<Finding> own = inBlocks.stream().filter(one -> one.rule().equals(rule)).toList();
        if (!own.isEmpty()) {
          guarded(rule, found, () -> found.addAll(second.reconsider(subject, own)));
        }
      }
    }
    return settle(subject, found);
  }

  /** Of that, only what verdicts show. */
  public List<Finding> drift(Subject subject) {
    var found = new ArrayList<Finding>();
    active(subject).stream()
        .filter(VerdictRule.class::isInstance)
        .forEach(rule -> rule.checkProject(subject, found));
    return settle(subject, found);
  }

  /** Lets go of what it keeps of the files that are no longer checked. */
  public void forget(Predicate<String> isGone) {
    remembered.keySet().removeIf(isGone);
  }

  private List<Rule> active(Subject subject) {
    Map<String, Severity> set = subject.snapshot().settings().rulesFor(subject.file().path());
    return rules.stream()
        .filter(rule -> set.get(rule.id()) != Severity.OFF && rule.appliesTo(subject))
        .toList();
  }

  private void checkBlocks(Subject subject, List<Rule> active, List<Finding> found) {
    BlockContext context = BlockContext.of(subject.snapshot(), subject.file());
    Document document = subject.file().document();
    var none = new BlockFindings(context, active);
    BlockFindings last = remembered.getOrDefault(subject.file().path(), none);
    BlockFindings now =
        (last.context.equals(context) && last.rules.equals(active) ? last : none).after(document);
    remembered.put(subject.file().path(), now);
    now.findings.forEach(
        (finding, block) ->
            found.add(finding.at(finding.span().shift(document.blockStart(block)))));
  }

  private static List<Finding> checkBlock(BlockContext context, List<Rule> active, Block block) {
    var found = new ArrayList<Finding>(0);
    for (Rule rule : block.isTooLong() ? List.<Rule>of() : active) {
      guarded(rule, found, () -> rule.checkBlock(context, block, found));
    }
    return List.copyOf(found);
  }

  /** A rule that fails takes nothing else down, and does not pass the file in silence. */
  private static void guarded(Rule rule, List<Finding> found, Runnable check) {
    try {
      check.run();
    } catch (Failure e) {
      found.add(UncheckedFile.ruleFailed(rule, e.getMessage()));
    } catch (RuntimeException | StackOverflowError e) {
      Log.bug("checking " + rule.id(), e);
      found.add(
          UncheckedFile.ruleFailed(rule, "This is a fault in memls; its log has the details."));
    }
  }

  /** Applies settings and ignore comments, and keeps secrets out of the messages. */
  private static List<Finding> settle(Subject subject, List<Finding> found) {
    if (found.isEmpty()) {
      return List.of();
    }
    Ignores ignores = Ignores.in(subject.file().document());
    Map<String, Severity> set = subject.snapshot().settings().rulesFor(subject.file().path());
    var settled = new ArrayList<Finding>(found.size());
    for (Finding finding : found) {
      String id = finding.rule().id();
      if (!finding.rule().canIgnore() || !ignores.silences(id, finding.span())) {
        Finding placed =
            finding.rule().judgesWholeFile()
                ? finding.dependingOnPaths(List.of(subject.file().path()))
                : finding;
        Severity severity = set.getOrDefault(id, finding.severity());
        String message = subject.withoutSecrets(finding.span(), finding.message());
        if (severity == Severity.ERROR && finding.rule().mayBeMeant()) {
          message += IgnoreFix.advice(subject, finding);
        }
        settled.add(placed.as(severity).saying(message));
      }
    }
    settled.sort(IN_ORDER);
    return settled;
  }
}
