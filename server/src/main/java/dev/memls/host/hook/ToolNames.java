package dev.memls.host.hook;

import java.util.List;
import java.util.stream.Stream;

/** An agent's tools that run a command, read a file and change one. */
public record ToolNames(List<String> shells, List<String> reads, List<String> edits) {
  /** Those after which it should call the hook. */
  public String matcher() {
    return String.join("|", Stream.of(shells, reads, edits).flatMap(List::stream).toList());
  }

  /** What version 1 of the settings has in its place. */
  public String matcherOfVersion1() {
    return new ToolNames(List.of(), reads, edits).matcher();
  }
}
