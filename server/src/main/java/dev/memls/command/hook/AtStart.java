package dev.memls.command.hook;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.memls.command.hook.SessionLog.Note;
import dev.memls.command.recall.Context;
import java.util.stream.Stream;

/** The context for a model that has no history. */
final class AtStart {
  private AtStart() {}

  static Message message(Session session, Listener listener) {
    var loaded = new LoadedMemory(session, listener);
    Context context =
        Context.without(session.engine, fact -> loaded.has(fact.file(), fact.entry()));
    boolean isEmpty = context.entries().isEmpty() && !context.context().contains("## Checkpoint");
    String text =
        Stream.of(isEmpty ? "" : context.context(), howToRun())
            .filter(not(String::isEmpty))
            .collect(joining("\n"));
    String key = "start-" + Integer.toHexString(text.hashCode());
    return same -> {
      if (same.knows(key)) {
        return "";
      }
      same.log.add(Note.TOLD, key);
      context.entries().forEach(hit -> same.log.add(Note.TOLD, hit.handle()));
      return text;
    };
  }

  private static String howToRun() {
    String memls = Listener.memls();
    return memls.equals("memls") ? "" : "memls is not on your PATH. Run it as " + memls + ".";
  }
}
