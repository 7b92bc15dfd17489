package dev.memls.memory;

import static java.util.Comparator.comparing;

import dev.memls.text.Edit;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The comment in which a repository map records the files that it was written for.
 *
 * @param value the span of {@code fingerprint}, which may be "pending"
 */
public record MapMarker(Tool tool, Span span, Span value, String fingerprint) {
  private static final Pattern MARKER =
      Pattern.compile("(?m)^<!-- (MEMLS|OPENCAW|HEPHAERA)_REPO_MAP_FINGERPRINT: (\\S{1,100}+) -->");

  /** Whose marker it is. Each leaves other paths out of the fingerprint. */
  public enum Tool {
    MEMLS,
    OPENCAW,
    HEPHAERA
  }

  /** The map's marker. Another tool's comes before memls's own. */
  public static Optional<MapMarker> find(String content) {
    if (!content.contains("_REPO_MAP_FINGERPRINT: ")) {
      return Optional.empty();
    }
    return MARKER
        .matcher(content)
        .results()
        .map(
            found ->
                new MapMarker(
                    Tool.valueOf(found.group(1)),
                    Span.of(found, 0),
                    Span.of(found, 2),
                    found.group(2)))
        .min(comparing(marker -> marker.tool == Tool.MEMLS));
  }

  public static String line(Tool tool, String fingerprint) {
    return "<!-- " + tool + "_REPO_MAP_FINGERPRINT: " + fingerprint + " -->";
  }

  /** The edit that records a fingerprint. A missing marker goes under the title. */
  public static Edit stamp(Document map, String fingerprint) {
    Text text = map.text();
    Optional<MapMarker> marker = find(text.content());
    if (marker.isPresent()) {
      return new Edit(marker.get().value, fingerprint);
    }
    String line = line(Tool.MEMLS, fingerprint);
    Optional<Entry> title =
        map.passages().stream().findFirst().filter(first -> first.shape() == Entry.Shape.HEADING);
    if (title.isPresent()) {
      return Edit.insert(
          text.lineEnd(text.lineOf(title.get().span().end())), text.newline().repeat(2) + line);
    }
    return Edit.insert(
        map.frontMatter().isPresent() ? map.blockStart(1) : 0, line + text.newline());
  }
}
