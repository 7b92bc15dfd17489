package dev.memls.lint;

import static java.util.Comparator.comparingInt;

import dev.memls.Failure;
import dev.memls.Log;
import dev.memls.memory.Block;
import dev.memls.memory.Document;
import dev.memls.memory.Ignore;
import dev.memls.project.Severity;
import dev.memls.project.Snapshot;
import dev.memls.secret.Secrets;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Runs the rules over one project's files. */
public final class Linter {
  /** Fixes can uncover other faults; they settle in fewer rounds than this. */
  private static final int FIX_ROUNDS = 8;

  private static final Comparator<Finding> IN_ORDER =
      comparingInt(finding -> finding.span().start());

  /** The findings of each block that still stands in some version of a file. */
  private record BlockFindings(
      Traits traits, List<Rule> rules, Map<Block, List<Finding>> byBlock) {}

  private final List<Rule> rules;
  private final Map<String, BlockFindings> remembered = new HashMap<>();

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
    var all = new ArrayList<>(quick);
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
    for (Rule rule : active(subject)) {
      guarded(rule, found, () -> rule.checkProject(subject, found));
    }
    return settle(subject, found);
  }

  private List<Rule> active(Subject subject) {
    Map<String, Severity> set = subject.snapshot().settings().rules();
    return rules.stream()
        .filter(
            rule -> rule.appliesTo(subject.file().format()) && set.get(rule.id()) != Severity.OFF)
        .toList();
  }

  private void checkBlocks(Subject subject, List<Rule> active, List<Finding> found) {
    Traits traits = Traits.of(subject.snapshot(), subject.file());
    Map<Block, List<Finding>> byBlock = memoryOf(subject.file().path(), traits, active);
    Document document = subject.file().document();
    for (int i = 0; i < document.blockCount(); i++) {
      for (Finding finding :
          byBlock.computeIfAbsent(document.block(i), block -> checkBlock(traits, active, block))) {
        found.add(finding.at(finding.span().shift(document.blockStart(i))));
      }
    }
  }

  private synchronized Map<Block, List<Finding>> memoryOf(
      String path, Traits traits, List<Rule> active) {
    return remembered.compute(
            path,
            (key, known) ->
                known != null && known.traits.equals(traits) && known.rules.equals(active)
                    ? known
                    : new BlockFindings(
                        traits, active, Collections.synchronizedMap(new WeakHashMap<>())))
        .byBlock;
  }

  private static List<Finding> checkBlock(Traits traits, List<Rule> active, Block block) {
    var found = new ArrayList<Finding>(0);
    for (Rule rule : block.isTooLong() ? List.<Rule>of() : active) {
      guarded(rule, found, () -> rule.checkBlock(traits, block, found));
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
    List<Ignore> ignores = Ignore.in(subject.file().document());
    Map<String, Severity> set = subject.snapshot().settings().rules();
    var settled = new ArrayList<Finding>(found.size());
    for (Finding finding : found) {
      String id = finding.rule().id();
      if (!finding.rule().canIgnore()
          || ignores.stream().noneMatch(ignore -> ignore.silences(id, finding.span()))) {
        settled.add(
            new Finding(
                finding.rule(),
                set.getOrDefault(id, finding.severity()),
                finding.span(),
                withoutSecrets(subject, finding.span(), finding.message())));
      }
    }
    settled.sort(IN_ORDER);
    return settled;
  }

  /** A message may quote a part of its line that is a secret only in that line. */
  private static String withoutSecrets(Subject subject, Span span, String message) {
    String quoted = subject.source(span);
    String masked =
        quoted.length() > message.length() ? quoted : subject.file().document().masked(span);
    return Secrets.mask(masked.equals(quoted) ? message : message.replace(quoted, masked));
  }

  /** The ways to mend a finding, ending with "ignore here". A read-only file has none. */
  public static List<Fix> fixes(Subject subject, Finding finding) {
    if (subject.file().isReadOnly()) {
      return List.of();
    }
    return Stream.concat(
            finding.rule().fixes(subject, finding.span()).stream(),
            IgnoreFix.of(subject, finding).stream())
        .map(
            fix ->
                new Fix(
                    withoutSecrets(subject, finding.span(), fix.title()), fix.edits(), fix.safe()))
        .toList();
  }

  /** A file's text after its safe fixes, and how many those were. */
  public record Fixed(String text, int count) {}

  /**
   * Applies every safe fix to findings that are {@code wanted}, again and again until none is left.
   */
  public Fixed fixAll(Subject start, BiPredicate<Subject, Finding> wanted) {
    Subject subject = start;
    int count = 0;
    for (int round = 0; round < FIX_ROUNDS && !start.file().isReadOnly(); round++) {
      var edits = new TreeMap<Integer, Edit>();
      for (Finding finding : all(subject)) {
        for (Fix fix :
            wanted.test(subject, finding)
                ? finding.rule().fixes(subject, finding.span())
                : List.<Fix>of()) {
          if (fix.safe() && fix.edits().stream().allMatch(edit -> isFree(edits, edit.span()))) {
            fix.edits().forEach(edit -> edits.put(edit.span().start(), edit));
            count++;
            break;
          }
        }
      }
      if (edits.isEmpty()) {
        break;
      }
      Snapshot next =
          subject
              .snapshot()
              .supposing(start.file().path(), Edit.apply(subject.text().content(), edits.values()));
      subject = new Subject(next, next.named(start.file().path()).orElseThrow(), start.evidence());
    }
    return new Fixed(subject.text().content(), count);
  }

  private static boolean isFree(NavigableMap<Integer, Edit> edits, Span span) {
    Map.Entry<Integer, Edit> before = edits.lowerEntry(Math.max(span.end(), span.start() + 1));
    return before == null
        || (before.getValue().span().end() <= span.start() && before.getKey() < span.start());
  }
}
