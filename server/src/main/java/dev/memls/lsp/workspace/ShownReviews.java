package dev.memls.lsp.workspace;

import dev.memls.command.Seen;
import dev.memls.command.check.Anchors;
import dev.memls.verdict.Verdict;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The code that the last review opened in the editor showed for each citation. */
public final class ShownReviews {
  private record Cited(String file, String handle, String citation) {}

  private final Map<Cited, String> tokens = new ConcurrentHashMap<>();

  public void note(List<Anchors.Item> shown) {
    for (Anchors.Item item : shown) {
      if (item.seen() != null) {
        tokens.put(new Cited(item.file(), item.handle(), item.text()), item.seen());
      }
    }
  }

  /** Whether its code was shown, and has changed since. */
  public boolean isOutdated(Verdict anchor) {
    String token =
        tokens.get(
            new Cited(anchor.file().path(), anchor.file().handle(anchor.entry()), anchor.text()));
    return token != null && !token.equals(Seen.of(List.of(anchor)));
  }
}
