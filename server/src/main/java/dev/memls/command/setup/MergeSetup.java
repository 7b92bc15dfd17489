package dev.memls.command.setup;

import static java.util.stream.Collectors.toCollection;

import dev.memls.host.hook.SearchPath;
import dev.memls.memory.ledger.Ledger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Gives a repository the merge driver. */
record MergeSetup(Rewriter rewriter) {
  /**
   * Git merges first, and a clean result stands. Git also writes the result and any markers, so a
   * memls that is gone or fails leaves git's own merge. Newer gits fill in the labels and take the
   * diff algorithm that {@code git merge} uses.
   */
  private static final String DRIVER =
      String.join(
          "; ",
          SearchPath.FROM_ROOT,
          "set -- %X %S %Y",
          "[ \"$1\" != %%X ] || set -- ours base theirs",
          "diff=--diff-algorithm=histogram",
          "git merge-file -p $diff %O %O %O >/dev/null 2>&1 || diff=",
          "git merge-file -p $diff %A %O %B >/dev/null 2>&1 || ! command -v memls >/dev/null"
              + " || ! memls merge --prepare %O %A %B %P || exit 0",
          "git merge-file $diff --marker-size=%L -L \"$1\" -L \"$2\" -L \"$3\" %A %O %B || exit 1");

  /** It is shared. Git merges by lines for a teammate whose configuration has no such driver. */
  void attributes(Path file, String store) {
    Stream<String> inStore =
        Stream.of(store)
            .filter(folder -> !folder.isEmpty())
            .map(folder -> "/" + folder.replace(" ", "?") + "/*.md");
    List<String> own =
        Stream.concat(
                Stream.of("AGENTS.md", "CLAUDE.md", "GEMINI.md", "MEMORY.md", "REPO_MAP.md"),
                inStore)
            .map(pattern -> pattern + " merge=memls")
            .collect(toCollection(ArrayList::new));
    own.add(Ledger.FILE + " merge=union");
    rewrite(
        file,
        there -> Stream.concat(there.stream(), own.stream()).distinct().toList(),
        there -> there.stream().filter(line -> !own.contains(line)).toList());
  }

  void driver(Path file) {
    List<String> section =
        List.of(
            "[merge \"memls\"]",
            "\tname = git's merge, and memls for its safe conflicts",
            "\tdriver = \"" + DRIVER.replace("\"", "\\\"") + "\"");
    rewrite(file, there -> section, there -> List.of());
  }

  private void rewrite(
      Path file, UnaryOperator<List<String>> add, UnaryOperator<List<String>> remove) {
    rewriter.apply(
        file,
        new Rewriter.Rewrite(
            text -> MarkedLines.with(text, add.apply(MarkedLines.in(text))),
            text -> MarkedLines.with(text, remove.apply(MarkedLines.in(text))),
            MarkedLines.in(rewriter.text(file)).isEmpty()));
  }
}
