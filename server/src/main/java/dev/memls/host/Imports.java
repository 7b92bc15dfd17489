package dev.memls.host;

import dev.memls.host.layout.ImportSyntax;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Reference;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Follows {@code @path} imports. */
public final class Imports {

  /** What looks like an import, and the path that it names. */
  public record Import(MemoryFile from, Span span, String path) {
    /** What stands between the last white space and its {@code @}. */
    public String before() {
      String content = from.text().content();
      int start = span.start() - 1;
      while (start > 0 && !Character.isWhitespace(content.charAt(start - 1))) {
        start--;
      }
      return content.substring(start, span.start() - 1);
    }

    /** What stands between its path and the next white space. */
    public String after() {
      String content = from.text().content();
      int end = span.end();
      while (end < content.length() && !Character.isWhitespace(content.charAt(end))) {
        end++;
      }
      return content.substring(span.end(), end);
    }

    public boolean isReadBy(ImportSyntax syntax) {
      return syntax.before().matcher(before()).matches()
          && syntax.after().matcher(after()).matches();
    }
  }

  private Imports() {}

  /** Those of a file that stay inside the project. */
  public static List<Import> in(MemoryFile file) {
    return file.passages().stream()
        .flatMap(entry -> entry.references().stream())
        .filter(
            reference ->
                reference.syntax() == Reference.Syntax.IMPORT
                    && !reference.name().matches("[/~].*"))
        .map(
            reference ->
                new Import(
                    file,
                    reference.span(),
                    PathText.join(PathText.folder(file.path()), reference.name())))
        .filter(found -> !PathText.leavesRoot(found.path))
        .toList();
  }

  /**
   * What some files bring in.
   *
   * @param followed the first import of each file, nearest first
   * @param tooDeep imports of files that are there, but one hop too far
   * @param unread those that are not written as the agent wants, of files that nothing else brings
   */
  public record Reach(List<Import> followed, List<Import> tooDeep, List<Import> unread) {}

  public static Reach from(
      List<MemoryFile> starts, ImportSyntax syntax, Function<String, Optional<MemoryFile>> read) {
    int hops = syntax.hops();
    var unread = new ArrayList<Import>();
    var seen = new HashSet<>(starts.stream().map(MemoryFile::path).toList());
    var followed = new ArrayList<Import>();
    var tooDeep = new ArrayList<Import>();
    List<MemoryFile> importers = starts;
    for (int hop = 1; hop <= hops + 1; hop++) {
      var next = new ArrayList<MemoryFile>();
      for (Import found : importers.stream().flatMap(file -> in(file).stream()).toList()) {
        if (!found.isReadBy(syntax)) {
          unread.add(found);
          continue;
        }
        Optional<MemoryFile> target = read.apply(found.path).filter(file -> seen.add(file.path()));
        if (target.isPresent()) {
          (hop <= hops ? followed : tooDeep).add(found);
          // An "@" in code or data is no import.
          target.filter(file -> PathText.isMarkdown(file.path())).ifPresent(next::add);
        }
      }
      importers = next;
    }
    unread.removeIf(
        found -> read.apply(found.path).filter(file -> !seen.contains(file.path())).isEmpty());
    return new Reach(followed, tooDeep, unread);
  }
}
