package dev.memls.lint;

import dev.memls.memory.Block;
import dev.memls.memory.Format;
import dev.memls.project.Severity;
import dev.memls.text.Span;
import dev.memls.text.Words;
import java.util.List;

/**
 * One kind of fault. A rule overrides the check that suits what it needs to know; the less that is,
 * the sooner its findings reach someone who is typing.
 */
public abstract class Rule {
  private final String id;
  private final Severity severity;
  private final String documentation;

  /** {@code documentation} is Markdown, whose first paragraph says what the rule finds. */
  protected Rule(String id, Severity severity, String documentation) {
    this.id = id;
    this.severity = severity;
    this.documentation = documentation;
  }

  public String id() {
    return id;
  }

  public Severity severity() {
    return severity;
  }

  public String documentation() {
    return documentation;
  }

  public String summary() {
    return Words.oneLine(documentation.split("\n\n", 2)[0]);
  }

  protected boolean appliesTo(Format format) {
    return format.isKnowledge();
  }

  /** For a rule that passes some files of a format. It runs on every keystroke. */
  protected boolean appliesTo(Subject subject) {
    return appliesTo(subject.file().format());
  }

  /**
   * Looks at one block, in its own offsets. The findings are kept until the block or its context
   * changes.
   */
  protected void checkBlock(BlockContext context, Block block, List<Finding> found) {}

  /** Looks at the file's text and the settings. It runs on every keystroke. */
  protected void checkFile(Subject subject, List<Finding> found) {}

  /** May read other files and git, and so may take its time. */
  protected void checkProject(Subject subject, List<Finding> found) {}

  /** Whether the text can be right as it stands, so that an error says how to dismiss it. */
  protected boolean mayBeMeant() {
    return false;
  }

  /** Whether any of its fixes can be safe. Those of other rules are not even worked out unasked. */
  protected boolean hasSafeFix() {
    return false;
  }

  /**
   * Whether its findings are about a file as a whole, so that any edit there can bring one about.
   */
  protected boolean judgesWholeFile() {
    return false;
  }

  /** Whether an ignore comment can silence it. */
  protected boolean canIgnore() {
    return true;
  }

  /** A finding that has no fix. */
  protected final Finding at(Span span, String message) {
    return at(span, message, (subject, same) -> List.of());
  }

  protected final Finding at(Span span, String message, Finding.Fixer fixer) {
    return new Finding(this, span, message, fixer);
  }
}
