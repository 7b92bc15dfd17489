package dev.memls.verdict;

import static java.util.Objects.requireNonNull;

import dev.memls.claim.Status;
import dev.memls.claim.citation.Baseline;
import dev.memls.claim.citation.Drift;
import dev.memls.claim.citation.LineFollower;
import dev.memls.claim.citation.NameFollower;
import dev.memls.code.CitedText;
import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CurrentCode;
import dev.memls.code.Excerpt;
import dev.memls.code.Outline;
import dev.memls.code.PathResolver.Resolved;
import dev.memls.code.Source;
import dev.memls.code.WordSearch;
import dev.memls.memo.Inputs;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Owner;
import dev.memls.memory.Role;
import dev.memls.memory.Target;
import dev.memls.project.Content;
import dev.memls.project.NoteLinks;
import dev.memls.text.Words;
import dev.memls.wording.Wording;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Judges one citation in one snapshot. */
final class CitationCheck {
  /**
   * A verdict without its place in the memory file. A whole path is a claim, and lines or a name
   * have a drift.
   */
  record Outcome(Resolved where, ClaimVerdict.@Nullable Outcome claim, @Nullable Drift drift) {
    Verdict at(
        CurrentCode code,
        MemoryFile file,
        Entry entry,
        Citation citation,
        Confirmations confirmations) {
      var cited = new Cited(citation, where.path(), where.base());
      return claim != null
          ? new ClaimVerdict(code, file, entry, citation.span(), cited, claim, confirmations)
          : new CitationVerdict(code, file, entry, cited, requireNonNull(drift));
    }
  }

  private final CitationInFile cited;
  private final Inputs<CitationInFile> inputs;
  private final CurrentCode code;
  private final MemoryFile file;
  private final Entry entry;
  private final Citation citation;
  private final BaselineFinder baselines;
  private final CitedPath paths;

  /** Whatever is read of the file outside the citation's own entry is noted in {@code inputs}. */
  CitationCheck(CitationInFile cited, CurrentCode code, Inputs<CitationInFile> inputs) {
    this.cited = cited;
    this.code = code;
    this.inputs = inputs;
    this.file = cited.file();
    this.entry = cited.entry();
    this.citation = cited.citation();
    this.baselines = new BaselineFinder(cited, code, inputs);
    this.paths = new CitedPath(cited, code, inputs);
  }

  /** Empty if the text turns out to be no citation. */
  Optional<Outcome> judge() {
    boolean prefixed =
        citation.form() == Citation.Form.SYMBOL || citation.form() == Citation.Form.FILE;
    if (prefixed
        && !file.isTagged(entry)
        && !file.role().equals(new Role(Format.PAGE, Owner.STORE))) {
      return Optional.empty();
    }
    if (citation.form() == Citation.Form.SYMBOL) {
      return Optional.of(judgeSymbol());
    }
    if (NoteLinks.leadsToNote(file, citation)) {
      return Optional.empty();
    }
    if (paths.liesOutside()) {
      boolean meant =
          citation.pin() != null
              || prefixed
              || (!citation.isWhole() && CodeFiles.isSource(citation.path()));
      Drift unread =
          Drift.noted(Status.UNVERIFIED, "The file is not read: it lies outside the project.");
      return Optional.of(new Outcome(new Resolved(citation.path(), ""), null, unread))
          .filter(outcome -> meant);
    }
    return paths
        .resolve()
        .flatMap(
            where ->
                citation.isWhole()
                    ? paths.judgeWhole(where.path()).map(claim -> new Outcome(where, claim, null))
                    : Optional.of(new Outcome(where, null, refined(judge(where.path()))))
                        .filter(
                            outcome ->
                                code.exists(where.path()) || paths.excuse(where.path()).isEmpty()))
        .or(
            () ->
                paths
                    .beyondHistory()
                    .map(claim -> new Outcome(new Resolved(citation.path(), ""), claim, null)));
  }

  private Drift refined(Drift plain) {
    Drift drift = new BeyondPin(cited, code, inputs).at(plain);
    return drift.status() == Status.CURRENT
            && drift.baseline() != null
            && baselines.isUncertain(drift.baseline())
        ? Drift.of(Status.UNVERIFIED, drift.now(), drift.baseline())
        : drift;
  }

  private Drift judge(String path) {
    if (!code.exists(path) && paths.isUnseen(path)) {
      return Drift.of(Status.UNVERIFIED, null, null).unchecked(CitedPath.UNSEEN);
    }
    Content content = code.content(path);
    if (content.kind() == Content.Kind.OUTSIDE) {
      return Drift.noted(Status.UNVERIFIED, "The file is not read: " + content.reason() + ".");
    }
    if (content.kind() == Content.Kind.UNREADABLE) {
      return Drift.of(Status.UNVERIFIED, null, null)
          .unchecked("the file is not read, since " + content.reason());
    }
    return citation.target() instanceof Target.Lines lines
        ? judgeLines(path, lines)
        : judgeName(path, ((Target.Name) citation.target()).name());
  }

  private boolean isWorded(Predicate<Wording> so) {
    return inputs.ask(cited, other -> so.test(other.wording()));
  }

  /** With no baseline in a shallow clone, a change cannot be seen. */
  private Drift withoutBaseline(Drift drift) {
    return drift.baseline() == null
            && drift.status() == Status.UNVERIFIED
            && code.disk().repo().isPresent()
        ? ClaimCheck.historyGap(code, inputs.ask(cited, CitationInFile::origins))
            .map(drift::unchecked)
            .orElse(drift)
        : drift;
  }

  private Drift judgeLines(String path, Target.Lines lines) {
    if (lines.first() < 1 || lines.count() < 1) {
      return Drift.noted(
          Status.MISSING,
          lines.first() < 1 ? "Lines count from 1." : "This range ends before it starts.");
    }
    Optional<Source> source = code.source(path);
    Optional<CodePlace> here = source.flatMap(text -> text.excerpt(lines)).map(CodePlace::lines);
    if (here.isPresent() && paths.matchesPin(path)) {
      return pinHolds(here.get());
    }
    if (source.isPresent()
        && citation.pin() == null
        && isProse()
        && isWorded(wording -> wording.journal().isPresent())) {
      return Drift.of(Status.UNVERIFIED, here.orElse(null), null)
          .because("A dated note tells of the code as it was then, so it is not followed.");
    }
    if (source.isPresent()
        && citation.pin() == null
        && isProse()
        && isWorded(Wording::showsFormat)) {
      return Drift.of(Status.UNVERIFIED, here.orElse(null), null)
          .because("It only shows how to cite lines, so it is not followed.");
    }
    Optional<Baseline> baseline = baselines.in(path);
    if (baseline.isPresent()) {
      return here.flatMap(CodePlace::pin).equals(baseline.map(Baseline::pin))
          ? Drift.of(Status.CURRENT, here.orElseThrow(), baseline.get())
          : LineFollower.follow(code, path, lines, baseline.get());
    }
    if (source.isPresent() && citation.form() == Citation.Form.ARGUMENT && isProse()) {
      return Drift.of(Status.UNVERIFIED, here.orElse(null), null)
          .because("It only shows how to give a line to a command, so it is not followed.");
    }
    if (here.isPresent()) {
      return withoutBaseline(Drift.of(Status.UNVERIFIED, here.get(), null));
    }
    String why =
        source
            .map(text -> " has only " + Words.count(text.lineCount(), "line"))
            .orElse(" is not there");
    return Drift.noted(Status.MISSING, path + why + ".");
  }

  private Drift judgeName(String path, String name) {
    Optional<Source> source = code.source(path);
    List<CodePlace> found =
        source.map(text -> text.outline().cited(name, citation.pin())).orElse(List.of());
    if (hasPinned(found) || source.filter(text -> declares(text, name)).isPresent()) {
      return compare(found);
    }
    Optional<Baseline> baseline = baselines.in(path);
    // A declaration that left only a re-export or a mention behind is followed.
    boolean wasDeclared =
        baseline
            .filter(
                then ->
                    then.text() == null || declares(then.text().source(), Outline.lastWord(name)))
            .isPresent();
    if (!found.isEmpty() && !wasDeclared) {
      return compare(found);
    }
    if (source.isPresent() && citation.pin() == null && isProse()) {
      if ((baseline.isEmpty() && mayNameSomethingElse(source.get(), name))
          || isWorded(
              wording ->
                  wording.excuse(false).isPresent()
                      || (baseline.isEmpty() && wording.past().isPresent()))) {
        return Drift.of(Status.CURRENT, CodePlace.whole(path), null);
      }
    }
    Drift drift = NameFollower.follow(code, path, name, baseline.orElse(null));
    if (!found.isEmpty() && drift.status() == Status.MISSING) {
      return compare(found);
    }
    boolean onlyNamed = citation.pin() == null && isProse() && drift.status() == Status.CHANGED;
    return onlyNamed && drift.now() != null && !drift.now().path().equals(path)
        ? Drift.of(Status.MOVED, drift.now(), null)
        : drift;
  }

  private static boolean declares(Source source, String name) {
    return !source.outline().find(name).isEmpty();
  }

  private boolean hasPinned(List<CodePlace> found) {
    return citation.pin() != null
        && found.stream().anyMatch(one -> one.pin().equals(Optional.of(citation.pin())));
  }

  /**
   * Prose also points at what no parser lists, such as a local variable or the top of a page. And a
   * single colon may be just punctuation.
   */
  private boolean mayNameSomethingElse(Source source, String name) {
    return citation.separator().equals(":")
        || name.matches("top|readme")
        || WordSearch.word(Outline.lastWord(name)).matcher(source.content()).find();
  }

  private Outcome judgeSymbol() {
    String name = ((Target.Name) citation.target()).name();
    List<CodePlace> found = NameFollower.inProject(code, name);
    if (found.isEmpty() || (citation.pin() != null && !hasPinned(found))) {
      List<CodePlace> cited = CitedText.inProject(code, name, citation.pin());
      found = found.isEmpty() || hasPinned(cited) ? cited : found;
    }
    Drift drift =
        found.isEmpty()
            ? Drift.noted(Status.MISSING, "Nothing in the project declares \"" + name + "\".")
            : compare(found);
    return new Outcome(
        new Resolved(drift.now() == null ? "" : drift.now().path(), ""), null, refined(drift));
  }

  private Drift compare(List<CodePlace> found) {
    Optional<CodePlace> pinned =
        found.stream()
            .filter(one -> one.pin().equals(Optional.ofNullable(citation.pin())))
            .findFirst();
    if (pinned.isPresent()) {
      return pinHolds(pinned.get());
    }
    if (citation.pin() == null && isProse()) {
      return Drift.of(Status.CURRENT, found.size() == 1 ? found.get(0) : null, null)
          .among(found.size() == 1 ? List.of() : found);
    }
    boolean oneFile = found.stream().map(CodePlace::path).distinct().count() == 1;
    return withoutBaseline(
        NameFollower.compare(
            found,
            oneFile || citation.pin() != null
                ? baselines.in(found.get(0).path()).orElse(null)
                : null));
  }

  private Drift pinHolds(CodePlace found) {
    Excerpt text = requireNonNull(found.excerpt());
    cited.judge().noteMatched(requireNonNull(citation.pin()), text);

    return Drift.of(Status.CURRENT, found, Baseline.of(text, null));
  }

  private boolean isProse() {
    return file.format() == Format.TAGGED
        ? !entry.hasTags()
        : file.format() == Format.PROSE || file.owner() != Owner.STORE;
  }
}
