package dev.memls.command.write;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.memls.memory.Document;
import dev.memls.memory.Entry;
import dev.memls.memory.Ignores;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Failure;
import dev.memls.text.Edit;
import dev.memls.text.Text;
import dev.memls.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the place for new bullets: beside their like, and under no heading that would change what
 * they say.
 */
final class Placement {
  /** Headings that say nothing of what stands under them. */
  private static final Set<String> NEUTRAL =
      Words.of("and entry fact general memory misc note other project protected rule system");

  private final MemoryFile file;
  private final Text text;
  private final List<String> bodies;

  private Placement(MemoryFile file, List<String> bodies) {
    this.file = file;
    this.text = file.text();
    this.bodies = bodies;
  }

  /**
   * The edit that adds bullets. Two branches that add to different areas then change different
   * lines.
   *
   * @param under the heading that the user chose, which is made if it is not there
   */
  static Edit of(MemoryFile file, List<String> bodies, List<String> tags, @Nullable String under) {
    var placement = new Placement(file, bodies);
    return under == null ? placement.beside(tags) : placement.under(title(under));
  }

  /** Whether an entry stands where a new one with these tags could. */
  static boolean fits(MemoryFile file, Entry entry, List<String> tags, @Nullable String under) {
    List<Entry> above = file.qualifiers(entry);
    return under == null
        ? above.stream().allMatch(neutral(tags))
        : !above.isEmpty() && above.get(above.size() - 1).text().equalsIgnoreCase(title(under));
  }

  /** A heading adds nothing if the tags say the same. */
  private static Predicate<Entry> neutral(List<String> tags) {
    Set<String> implied =
        stems(tags.stream().map(tag -> tag.substring(tag.indexOf(':') + 1)).collect(joining(" ")));
    return above ->
        above.shape() == Entry.Shape.HEADING
            && stems(above.text()).stream()
                .allMatch(word -> implied.contains(word) || NEUTRAL.contains(word));
  }

  private static String title(String heading) {
    return Words.oneLine(heading).replaceFirst("^#++ ", "");
  }

  private Edit beside(List<String> tags) {
    Predicate<Entry> neutral = neutral(tags);
    Predicate<Entry> fits = entry -> file.qualifiers(entry).stream().allMatch(neutral);
    Optional<String> area = tags.stream().filter(tag -> tag.startsWith("area:")).findFirst();
    return area.flatMap(
            tag -> lastBullet(entry -> entry.tagNames().contains(tag) && fits.test(entry)))
        .or(() -> lastBullet(fits))
        .map(this::after)
        .orElseGet(
            () ->
                startList(
                    file.passages().stream()
                        .filter(
                            passage ->
                                opensScope(passage)
                                    && !neutral.test(passage)
                                    && !file.document().sections().isTitle(passage))
                        .findFirst(),
                    ""));
  }

  private Edit under(String heading) {
    List<Entry> named =
        file.document().sections().headings().stream()
            .filter(entry -> entry.text().equalsIgnoreCase(heading))
            .toList();
    if (named.size() > 1) {
      throw Failure.refused(
          "%s has the heading \"%s\" %s times, so it is not clear which is meant."
              .formatted(file.path(), heading, named.size()));
    }
    if (named.isEmpty()) {
      return startList(Optional.empty(), "## " + heading + "\n\n");
    }
    int start = named.get(0).span().start();
    Optional<Entry> end =
        file.passages().stream()
            .filter(passage -> passage.span().start() > start && opensScope(passage))
            .findFirst();
    return lastBullet(
            entry ->
                entry.span().start() > start
                    && end.map(next -> entry.span().start() < next.span().start()).orElse(true))
        .map(this::after)
        .orElseGet(() -> startList(end, ""));
  }

  private static boolean opensScope(Entry passage) {
    return passage.shape() == Entry.Shape.HEADING
        || (passage.depth() == 0 && Document.isLeadIn(passage));
  }

  private static Set<String> stems(String words) {
    return Words.of(words).stream()
        .map(word -> word.replaceFirst("ies$", "y").replaceFirst("s$", ""))
        .collect(toSet());
  }

  /** From the end, since that is where it mostly is. */
  private Optional<Entry> lastBullet(Predicate<Entry> wanted) {
    Document document = file.document();
    return IntStream.iterate(document.blockCount() - 1, block -> block >= 0, block -> block - 1)
        .mapToObj(
            block ->
                document.passagesOf(block).stream()
                    .filter(MemoryFile::isTopBullet)
                    .reduce((first, last) -> last))
        .flatMap(Optional::stream)
        .filter(
            entry ->
                text.columnOf(entry.span().start()) == 0 && wanted.test(entry) && !isFolded(entry))
        .findFirst();
  }

  private boolean isFolded(Entry entry) {
    int open = text.content().lastIndexOf("<details", entry.span().start());
    return open >= 0 && open > text.content().lastIndexOf("</details>", entry.span().start());
  }

  private Edit after(Entry neighbour) {
    char marker = text.content().charAt(neighbour.span().start());
    String lines = bullets("*+".indexOf(marker) < 0 ? '-' : marker);
    int end = text.wholeLines(neighbour.whole()).end();
    return end == text.length()
        ? text.append(lines)
        : Edit.insert(end, (lines + "\n").replace("\n", text.newline()));
  }

  /** Before a passage, or at the end. */
  private Edit startList(Optional<Entry> before, String heading) {
    if (before.isEmpty()) {
      boolean spaced =
          text.content().isBlank() || text.content().endsWith(text.newline().repeat(2));
      return text.append((spaced ? "" : "\n") + heading + bullets('-'));
    }
    int line = text.lineOf(before.get().span().start());
    while (line > 0 && Ignores.isComment(text.line(line - 1).strip())) {
      line--;
    }
    String lead = line == 0 || text.line(line - 1).isBlank() ? "" : "\n";
    return Edit.insert(
        text.lineStart(line), (lead + bullets('-') + "\n\n").replace("\n", text.newline()));
  }

  private String bullets(char marker) {
    return bodies.stream().map(body -> marker + " " + body).collect(joining("\n"));
  }
}
