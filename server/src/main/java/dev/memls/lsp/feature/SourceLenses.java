package dev.memls.lsp.feature;

import dev.memls.code.CodePlace;
import dev.memls.lsp.protocol.PositionMapper;
import dev.memls.lsp.workspace.FileView;
import dev.memls.memory.Target;
import dev.memls.text.Words;
import dev.memls.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.Command;

/** The lenses in cited code, which show the memories that rest on it. */
final class SourceLenses {
  private static final int FACT_CHARS = 80;

  private SourceLenses() {}

  static List<CodeLens> in(FileView view) {
    // That one memory file mentions another tells its reader nothing.
    boolean isMemory = view.memory().isPresent();
    var byLine = new TreeMap<Integer, List<Verdict>>();
    for (Verdict mention : view.citers()) {
      if (mention.now().isPresent()
          && !(isMemory && mention.now().flatMap(CodePlace::lines).isEmpty())) {
        int line = mention.now().flatMap(CodePlace::lines).map(Target.Lines::first).orElse(0);
        byLine.computeIfAbsent(line, key -> new ArrayList<>()).add(mention);
      }
    }
    var lenses = new ArrayList<CodeLens>();
    byLine.forEach(
        (line, mentions) ->
            lenses.add(
                new CodeLens(
                    PositionMapper.atLine(Math.max(1, line)), memories(view, mentions), null)));
    return lenses;
  }

  static Command memories(FileView view, List<Verdict> mentions) {
    Verdict first = mentions.get(0);
    long entries =
        mentions.stream()
            .map(mention -> mention.file().address(mention.entry()))
            .distinct()
            .count();
    String what = entries == 1 ? "memory" : Words.count(entries, "memory");
    String state =
        mentions.stream().anyMatch(mention -> mention.status().needsReview())
            ? " (needs review)"
            : "";
    String title =
        first.now().flatMap(CodePlace::lines).isEmpty()
            ? what + " about this file"
            : what + state + ": " + Words.shorten(first.statement(), FACT_CHARS);
    // VS Code draws "$(name)" in a title as an icon.
    return Commands.show(
        title.replace("$(", "$ ("),
        mentions.stream().map(mention -> view.location(mention.file(), mention.span())).toList());
  }
}
