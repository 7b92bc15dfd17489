package dev.memls.host;

import dev.memls.host.layout.Budget;
import dev.memls.host.layout.When;
import dev.memls.memory.MemoryFile;
import org.jspecify.annotations.Nullable;

/**
 * One file that an agent loads.
 *
 * @param path as the agent knows it, which may be a link to {@code file}
 * @param why to follow "It loads"
 * @param importer the path of the file that brought it in, if one did
 */
public record Load(
    Host host,
    String path,
    MemoryFile file,
    When when,
    String why,
    @Nullable Budget budget,
    @Nullable String importer) {
  /** The offset up to which the model gets the file. */
  public int reach() {
    return budget == null || budget.cut() == null ? Integer.MAX_VALUE : budget.cut().offset();
  }
}
