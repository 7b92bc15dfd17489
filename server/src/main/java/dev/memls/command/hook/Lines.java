package dev.memls.command.hook;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.memls.command.hook.SessionLog.Note;
import dev.memls.command.recall.ContextBlock;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * A block of lines, of which those that are news are told, as far as the tokens reach.
 *
 * @param once {@link Note#TOLD}, or {@link Note#STOPPED} for what must never put off two stops
 */
record Lines(String lead, List<Line> lines, int tokens, Note once) implements Message {
  static final int FACT_CHARS = 220;

  /**
   * One line under its heading.
   *
   * @param key by which it is known to have been told
   * @param covers the keys of what need not be told after it
   * @param advice what to do about it, which is said once below the block
   */
  record Line(String heading, String text, String key, List<String> covers, String advice) {}

  @Override
  public String tell(Listener listener) {
    var block = new ContextBlock(tokens);
    var advice = new LinkedHashSet<String>();
    for (Line line : lines) {
      if (listener.log.has(once, line.key)) {
        continue;
      }
      if (block.offer(line.heading, line.text)) {
        listener.log.add(Note.TOLD, line.key);
        line.covers.forEach(key -> listener.log.add(Note.TOLD, key));
        advice.add(line.advice);
      }
      if (once == Note.STOPPED) {
        listener.log.add(once, line.key);
      }
    }
    return block.isEmpty()
        ? ""
        : Stream.concat(Stream.of(lead, block.render()), advice.stream())
            .filter(not(String::isEmpty))
            .collect(joining("\n"));
  }
}
