package dev.memls.host.hook;

import java.util.List;

/**
 * What an agent reports, in terms common to all.
 *
 * @param name the agent's own name for the event, if it gives one
 * @param subagent the id of the subagent that it comes from; empty for the main one
 * @param folder where the agent works, which relative paths count from
 * @param paths the files that a tool read or changed, or the words of a command that may be files
 * @param input all the other text that the tool was given
 */
public record HookEvent(
    Kind kind,
    String name,
    String session,
    String subagent,
    String folder,
    List<String> paths,
    String input) {
  /** The moments that matter to memls. */
  public enum Kind {
    /** A model begins with no history, as at the start and after compaction. */
    START,
    /** An earlier session goes on, with its history. */
    RESUME,
    /** The history is about to be compacted, and no start will follow. */
    COMPACT,
    /** From now on the events are a subagent's, though they do not say so. */
    DELEGATE,
    /** That subagent has ended. */
    RETURN,
    READ,
    EDIT,
    SHELL,
    STOP,
    /** Anything else, and a stop that a hook has put off already. */
    OTHER
  }
}
