package dev.memls.verdict;

import dev.memls.claim.citation.Baseline;
import dev.memls.code.CitedText;
import dev.memls.code.CurrentCode;
import dev.memls.code.Excerpt;
import dev.memls.memo.Inputs;
import dev.memls.memory.Citation;
import dev.memls.memory.Target;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the text that one citation was written against. */
record BaselineFinder(CitationInFile cited, CurrentCode code, Inputs<CitationInFile> inputs) {
  /**
   * From its pin, else from the moment it was typed, else from the commit that wrote it. Typing
   * comes first, since history takes a new fact on the lines of a retired one for its rewording.
   */
  Optional<Baseline> in(String path) {
    Citation citation = cited.citation();
    String pin = citation.pin();
    if (pin != null) {
      List<Target> alongside = cited.file().pinnedTargets(citation.path());
      return Optional.of(
          cited.judge().pins().recover(code, path, citation.target(), pin, alongside));
    }
    return inputs
        .ask(cited, other -> other.unsavedBaseline(path))
        .map(text -> Baseline.of(text, null))
        .or(
            () ->
                inputs
                    .ask(cited, CitationInFile::origin)
                    .flatMap(commit -> committed(commit, path)));
  }

  /** A {@code symbol:} names no file, so then it may have been in any that has changed since. */
  private Optional<Baseline> committed(String commit, String path) {
    Stream<String> others =
        Stream.of(commit)
            .filter(since -> cited.citation().form() == Citation.Form.SYMBOL)
            .flatMap(since -> code.disk().workTree().changedSince(since).stream())
            .filter(other -> PathText.extension(other).equals(PathText.extension(path)));
    return Stream.concat(Stream.of(path), others)
        .flatMap(each -> code.at(commit, each).stream())
        .flatMap(source -> CitedText.only(source, cited.citation().target()).stream())
        .findFirst()
        .map(
            text ->
                history(commit, text)
                    .flatMap(RewrittenHistory::earlierText)
                    .orElse(Baseline.of(text, commit)));
  }

  /** Whether text that equals its baseline may still be newer than the fact. */
  boolean isUncertain(Baseline baseline) {
    return cited.citation().pin() == null
        && baseline.commit() != null
        && baseline.text() != null
        && history(baseline.commit(), baseline.text())
            .filter(RewrittenHistory::mayHideChange)
            .isPresent();
  }

  private Optional<RewrittenHistory> history(String commit, Excerpt text) {
    return code.disk()
        .repo()
        .flatMap(repo -> repo.commit(commit))
        .map(origin -> new RewrittenHistory(code, cited, origin, text));
  }
}
