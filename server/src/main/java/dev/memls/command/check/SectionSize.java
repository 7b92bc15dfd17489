package dev.memls.command.check;

import dev.memls.host.layout.Budget;
import dev.memls.lint.Subject;
import dev.memls.memory.Checkpoint;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Sections;
import dev.memls.secret.Secrets;
import dev.memls.text.Span;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;

/**
 * What a section of a file costs, and where in the code it matters.
 *
 * @param anchor its name in {@code FILE#SECTION}
 * @param tokens with all that stands under it
 * @param paths the narrowest folder for each top folder that it cites, and the files of the root
 *     that it cites
 */
public record SectionSize(
    String title, String anchor, int level, int line, int tokens, List<String> paths) {
  private static final int MOST_PATHS_SHOWN = 4;

  static List<SectionSize> in(Subject subject) {
    MemoryFile file = subject.file();
    Sections sections = file.document().sections();
    var cited = new TreeMap<Integer, String>();
    for (Verdict verdict : subject.citations()) {
      verdict
          .now()
          .ifPresent(
              place ->
                  cited.put(
                      verdict.span().start(),
                      place.path()
                          + (subject.snapshot().disk().isFolder(place.path()) ? "/" : "")));
    }
    return sections.byAnchor().entrySet().stream()
        .filter(named -> !sections.isTitle(named.getValue()))
        .map(
            named -> {
              Entry heading = named.getValue();
              Span span = sections.of(heading);
              return new SectionSize(
                  heading.safeText(),
                  Secrets.mask(named.getKey()),
                  heading.depth(),
                  file.line(span),
                  Checkpoint.tokens(subject.source(span)),
                  narrowest(cited.subMap(span.start(), span.end()).values()));
            })
        .toList();
  }

  private static List<String> narrowest(Collection<String> paths) {
    var byTop = new TreeMap<String, String>();
    for (String path : paths) {
      String folder = path.substring(0, path.lastIndexOf('/') + 1);
      byTop.merge(path.split("/", 2)[0], folder.isEmpty() ? path : folder, SectionSize::common);
    }
    return byTop.values().stream().map(path -> path.endsWith("/") ? path + "**" : path).toList();
  }

  private static String common(String one, String other) {
    int mismatch = Arrays.mismatch(one.toCharArray(), other.toCharArray());
    return mismatch < 0 ? one : one.substring(0, one.lastIndexOf('/', mismatch - 1) + 1);
  }

  String describe() {
    return Budget.format(
        "    %,6d tokens  %s#%s%s",
        tokens,
        "  ".repeat(Math.max(0, level - 2)),
        anchor,
        paths.isEmpty() ? "" : "  about " + Words.list(paths, MOST_PATHS_SHOWN));
  }
}
