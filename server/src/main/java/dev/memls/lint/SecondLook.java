package dev.memls.lint;

import java.util.List;

/** A rule that reports from a block at once, and may judge otherwise once it sees the project. */
public interface SecondLook {
  /**
   * Is called only if the rule found something in the file's blocks, and may take its time. A
   * finding that it returns replaces the one with the same span.
   */
  List<Finding> reconsider(Subject subject, List<Finding> inBlocks);
}
