package dev.memls.command;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What a command found or did. As JSON it is the record's components. */
public interface Result {
  /**
   * The result for a person. {@code place} turns a path from the root into one that they can open.
   */
  String text(UnaryOperator<String> place);

  /** Whether a dry run shows its text after the diff. */
  default boolean belongsInPreview() {
    return false;
  }

  /** Whether a command line should exit with 1. */
  default boolean failed() {
    return false;
  }

  /** Remarks that are no part of the result, and go to stderr. */
  default List<String> remarks() {
    return List.of();
  }

  /** The text and the remarks together, for a front end with one place to put them. */
  default String report() {
    return Stream.concat(Stream.of(text(path -> path)), remarks().stream())
        .collect(joining("\n"))
        .strip();
  }
}
