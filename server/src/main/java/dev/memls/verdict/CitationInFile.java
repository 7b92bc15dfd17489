package dev.memls.verdict;

import dev.memls.code.CitedText;
import dev.memls.code.Excerpt;
import dev.memls.history.Origin;
import dev.memls.history.Traced;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Snapshot;
import dev.memls.wording.Wording;
import java.util.List;
import java.util.Optional;

/** One citation of one entry, in one snapshot, and what its file and history say of it. */
record CitationInFile(
    Judge judge, Snapshot snapshot, MemoryFile file, Entry entry, Citation citation) {

  Wording wording() {
    return new Wording(file, entry, citation.span());
  }

  /** A whole path is traced by the words around it, as any other claim is. */
  List<Origin> origins() {
    Traced traced =
        citation.isWhole() ? Traced.words(file, citation.span()) : Traced.citation(file, citation);
    return judge.origins(snapshot, file, citation.span(), traced).toList();
  }

  /** The commit that first put the citation in its entry, if history has that. */
  Optional<String> origin() {
    return origins().stream()
        .reduce((newer, older) -> older)
        .filter(first -> first.kind() == Origin.Kind.COMMITTED)
        .map(Origin::commit);
  }

  /** The text of {@code path} that the citation first resolved to, if it was typed in an editor. */
  Optional<Excerpt> typedAgainst(String path) {
    return judge
        .typed()
        .baseline(
            snapshot,
            file,
            entry,
            citation,
            then ->
                judge
                    .code(then)
                    .source(path)
                    .flatMap(source -> CitedText.only(source, citation.target())));
  }

  /** Once a citation is saved, the server knows no more of it than a command line would. */
  Optional<Excerpt> unsavedBaseline(String path) {
    return typedAgainst(path)
        .filter(text -> !TypedCitations.isSaved(snapshot, file, entry, citation));
  }
}
