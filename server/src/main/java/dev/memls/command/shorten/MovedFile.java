package dev.memls.command.shorten;

import static java.util.function.Predicate.not;

import dev.memls.code.PathResolver;
import dev.memls.history.CopyText;
import dev.memls.host.Imports;
import dev.memls.memory.Citation;
import dev.memls.memory.FrontMatter;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.PassageTree;
import dev.memls.memory.RelativeUrls;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.project.Snapshot;
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import dev.memls.text.Text;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A file whose passages are moved elsewhere. */
record MovedFile(Snapshot snapshot, MemoryFile file) {
  MovedFile {
    refuseIfTooLong(file);
  }

  static void refuseIfTooLong(MemoryFile file) {
    if (file.text().lineOf(Math.max(0, file.text().length() - 1)) >= Limits.SHORTENED_LINES) {
      throw Failure.refused(
          "%s has more than %s lines, which is too many to unify or split."
              .formatted(file.path(), Limits.SHORTENED_LINES));
    }
  }

  PassageTree tree() {
    return CopyText.of(snapshot, file).tree();
  }

  /**
   * Its text as it must read at another path, to lead to the same files. Each line stays a line.
   */
  Text textAt(String path) {
    var edits = new ArrayList<Edit>();
    String folder = PathText.folder(path);
    if (!folder.equals(PathText.folder(file.path()))) {
      MemoryFile there = file.at(path);
      file.passages().stream()
          .flatMap(entry -> entry.citations().stream())
          .forEach(citation -> edits.addAll(respell(citation, there)));
      Imports.in(file).stream()
          .filter(found -> snapshot.exists(found.path()))
          .forEach(
              found -> edits.add(new Edit(found.span(), PathText.relative(folder, found.path()))));
      String wayBack = PathText.encode(PathText.relative(folder, PathText.folder(file.path())));
      otherUrls().forEach(start -> edits.add(Edit.insert(start, wayBack + "/")));
    }
    return new Text(Edit.apply(file.text().content(), edits));
  }

  /** Where the relative URLs start that are no citation. */
  private Stream<Integer> otherUrls() {
    var cited = new BitSet();
    file.passages().stream()
        .flatMap(entry -> entry.citations().stream())
        .forEach(citation -> cited.set(citation.span().start(), citation.span().end()));
    return RelativeUrls.in(file.document()).stream().filter(not(cited::get));
  }

  private List<Edit> respell(Citation citation, MemoryFile there) {
    boolean isLink = citation.form() == Citation.Form.LINK;
    Optional<String> meant =
        target(file, citation)
            .or(
                () ->
                    PathResolver.readings(file, citation).stream()
                        .map(PathResolver.Resolved::path)
                        .filter(any -> isLink)
                        .findFirst());
    if (meant.isEmpty()
        || citation.path().startsWith("/")
        || citation.isLaterRange()
        || (!isLink && meant.equals(target(there, citation)))) {
      return List.of();
    }
    String spelt =
        isLink ? PathText.relative(PathText.folder(there.path()), meant.get()) : meant.get();
    // Only the first edit is of the path. A link's label stays as it was written.
    return citation
        .rewrite(
            (spelt.isEmpty() ? "." : spelt) + (citation.path().endsWith("/") ? "/" : ""),
            citation.target(),
            citation.pin())
        .subList(0, 1);
  }

  private Optional<String> target(MemoryFile from, Citation citation) {
    return PathResolver.readings(from, citation).stream()
        .map(PathResolver.Resolved::path)
        .filter(snapshot::exists)
        .findFirst();
  }

  /** All above its first node's blank lines. */
  String frontMatter() {
    Text text = file.text();
    return text.content().substring(0, text.lineStart(FrontMatter.closingLine(text) + 1));
  }
}
