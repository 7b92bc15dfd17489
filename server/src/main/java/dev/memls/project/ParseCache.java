package dev.memls.project;

import dev.memls.memory.Document;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Role;
import dev.memls.memory.ledger.Ledger;
import dev.memls.text.Decoded;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The last parse of each memory file, from which the next one takes the blocks that are unchanged.
 */
public final class ParseCache {
  private volatile Map.Entry<String, Ledger> lastLedger = Map.entry("", Ledger.EMPTY);
  private final Map<String, MemoryFile> lastParsed = new ConcurrentHashMap<>();

  MemoryFile parse(String path, Role role, Decoded text, @Nullable Buffer buffer) {
    MemoryFile last = lastParsed.get(path);
    Document earlier = last == null ? null : last.document();
    Document document =
        buffer == null
            ? Document.parse(text.content(), earlier)
            : Document.parse(buffer.lines(), earlier);
    if (last != null
        && document.equals(last.document())
        && role.equals(last.role())
        && text.damage().equals(last.damage())) {
      return last;
    }
    var file = new MemoryFile(path, role, document, text.damage());
    lastParsed.put(path, file);
    return file;
  }

  Ledger ledger(String text) {
    Map.Entry<String, Ledger> known = lastLedger;
    if (!known.getKey().equals(text)) {
      known = Map.entry(text, known.getValue().edited(text));
      lastLedger = known;
    }
    return known.getValue();
  }
}
