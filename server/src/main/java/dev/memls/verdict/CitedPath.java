package dev.memls.verdict;

import dev.memls.claim.Breakage;
import dev.memls.claim.Claim;
import dev.memls.claim.citation.Baseline;
import dev.memls.claim.citation.Terms;
import dev.memls.code.CitedText;
import dev.memls.code.CodePlace;
import dev.memls.code.CurrentCode;
import dev.memls.code.PathResolver;
import dev.memls.code.PathResolver.Resolved;
import dev.memls.code.Renames;
import dev.memls.git.Repo;
import dev.memls.git.WorkTree;
import dev.memls.history.Ending;
import dev.memls.history.Origin;
import dev.memls.memo.Inputs;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.mention.FormerPaths;
import dev.memls.mention.MissingPath;
import dev.memls.text.PathText;
import dev.memls.wording.Excuse;
import dev.memls.wording.Wording;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the path that a citation means, also one that is gone, and judges a whole one. */
record CitedPath(CitationInFile cited, CurrentCode code, Inputs<CitationInFile> inputs) {
  static final String UNSEEN = "it lies in a submodule or folder that is not checked out";

  private Citation citation() {
    return cited.citation();
  }

  private List<Resolved> readings() {
    return PathResolver.readings(cited.file(), citation());
  }

  /** From the store, {@code ../other/a.ts} also reads as a path in the project that never was. */
  boolean liesOutside() {
    List<Resolved> readings = readings();
    return readings.isEmpty()
        || (citation().path().startsWith("../")
            && citation().form() != Citation.Form.LINK
            && readings.stream()
                .noneMatch(reading -> code.exists(reading.path().replaceFirst("/.*", "")))
            && FormerPaths.find(code, citation(), readings).isEmpty());
  }

  /** Empty if the text only looks like a path of this project. */
  Optional<Resolved> resolve() {
    List<Resolved> readings = readings();
    Optional<Resolved> direct = PathResolver.direct(code, readings, citation());
    if (direct.isPresent()) {
      return direct;
    }
    Optional<Resolved> unseen =
        readings.stream().filter(reading -> isUnseen(reading.path())).findFirst();
    if (unseen.isPresent()) {
      return unseen.filter(
          reading -> !citation().isWhole() || cited.file().isTagged(cited.entry()));
    }
    List<String> endings = PathResolver.byEnding(code, citation());
    return endings.isEmpty() ? gone(readings) : among(endings, readings);
  }

  /** In real memory about one in a hundred paths that lead nowhere is stale. */
  private Optional<Resolved> gone(List<Resolved> readings) {
    var missing = new MissingPath(code.disk(), cited.file(), citation(), readings);
    if (citation().pin() == null && missing.isIgnored()) {
      return Optional.empty();
    }
    if (isStated()) {
      return FormerPaths.find(code, citation(), readings).or(() -> readings.stream().findFirst());
    }
    return (missing.isMereWord() && !wasScript(readings)) || missing.namesModule()
        ? Optional.empty()
        : FormerPaths.find(code, citation(), readings)
            .filter(former -> !isUnderSubmodule() && !isImportPath(former.path()))
            .filter(
                former ->
                    cited.file().format() != Format.SKILL
                        || writingCommits().anyMatch(commit -> had(commit, former.path())))
            .filter(
                former ->
                    !citation().isWhole()
                        || (!ExpectedAbsence.isExpected(code, former.path())
                            && isThatFolder(former.path())));
  }

  /** A path that leads nowhere may have been there in commits that a shallow clone lacks. */
  Optional<ClaimVerdict.Outcome> beyondHistory() {
    if (code.disk().repo().filter(Repo::isShallow).isEmpty()) {
      return Optional.empty();
    }
    var missing = new MissingPath(code.disk(), cited.file(), citation(), readings());
    boolean looksGone =
        missing.isPlainFile()
            && !missing.isIgnored()
            && PathResolver.direct(code, readings(), citation()).isEmpty()
            && PathResolver.byEnding(code, citation()).isEmpty()
            && excuse(citation().path()).isEmpty();
    return ClaimCheck.historyGap(
            code, looksGone ? inputs.ask(cited, CitationInFile::origins) : List.of())
        .filter(why -> looksGone)
        .map(why -> ClaimVerdict.Outcome.unchecked(Claim.Kind.PATH, why));
  }

  /**
   * A pin or a tagged entry states a present fact, so a path plainly meant as one must be there.
   */
  private boolean isStated() {
    var missing = new MissingPath(code.disk(), cited.file(), citation(), readings());
    return citation().pin() != null
        || (cited.file().isTagged(cited.entry())
            && (missing.isExplicit()
                || (missing.isPlainFile() && ask(Wording::saysGone).isEmpty())));
  }

  private Optional<Excuse> ask(Function<Wording, Optional<Excuse>> question) {
    return inputs.ask(cited, other -> question.apply(other.wording()));
  }

  /** What excuses a path that is gone. Words for the past do only if it was gone when written. */
  Optional<Excuse> excuse(String path) {
    if (isStated() || isUnseen(path) || cited.file().format() == Format.CHECKPOINT) {
      return Optional.empty();
    }
    return ask(wording -> wording.excuse(true))
        .or(
            () ->
                ask(Wording::past)
                    .filter(past -> writingCommits().noneMatch(commit -> had(commit, path))));
  }

  private Stream<String> writingCommits() {
    return inputs.ask(cited, CitationInFile::origins).stream()
        .filter(Origin::sameWords)
        .map(Origin::commit);
  }

  private boolean had(String commit, String path) {
    return code.at(commit, List.of(path)).has(path);
  }

  /**
   * A lone {@code test/} may be a branch's prefix or another project's, unless it was here then.
   */
  private boolean isThatFolder(String former) {
    return !citation().path().matches("[^/]++/")
        || writingCommits()
            .flatMap(
                commit -> Stream.concat(Stream.of(commit), code.repo().parents(commit).stream()))
            .anyMatch(commit -> had(commit, former));
  }

  private Optional<Resolved> among(List<String> endings, List<Resolved> readings) {
    // A file that was cited by its whole path has moved, even if the new path ends in the old.
    for (Resolved reading : readings) {
      if (citation().isWhole()
          ? wasWhole(reading.path())
              && endings.stream().noneMatch(now -> isPlacedByContext(now, reading.path()))
          : new BaselineFinder(cited, code, inputs)
              .in(reading.path())
              .map(Baseline::text)
              .isPresent()) {
        return Optional.of(reading);
      }
    }
    for (String path : endings) {
      if (endings.size() == 1 || matchesPin(path)) {
        return Optional.of(new Resolved(path, ""));
      }
    }
    return citation().pin() == null ? Optional.empty() : Optional.of(readings.get(0));
  }

  /** {@code shop/test} may be what a package of the workspace exports, wherever its files lie. */
  private boolean isImportPath(String former) {
    String[] steps = citation().path().split("/", 2);
    return steps.length == 2
        && PathText.extension(former).isEmpty()
        && code.endingIn(steps[0] + "/package.json").stream()
            .flatMap(manifest -> code.text(manifest).stream())
            .anyMatch(text -> text.contains("\"./" + steps[1] + "\""));
  }

  /** As in {@code python tool.py}, if that very file was there when the command was written. */
  private boolean wasScript(List<Resolved> readings) {
    return citation().form() == Citation.Form.ARGUMENT
        && citation().path().matches(".*\\.(?:py|sh|rb|[cm]?js|ts)")
        && readings.stream().anyMatch(reading -> wasThere(reading.path()));
  }

  /** A parent bullet or a heading may have been given the folder that the path now lies in. */
  private boolean isPlacedByContext(String now, String path) {
    String folder =
        now.endsWith("/" + path)
            ? PathText.name(now.substring(0, now.length() - path.length() - 1))
            : "";
    return inputs
        .ask(
            cited,
            other ->
                other.file().document().contextOf(other.entry()).stream().map(Entry::text).toList())
        .stream()
        .anyMatch(above -> Terms.has(above, folder));
  }

  /** A lone name is found as easily wherever it lies. */
  private boolean wasWhole(String path) {
    return citation().path().replaceFirst("^\\./", "").contains("/") && wasThere(path);
  }

  private boolean wasThere(String path) {
    return !code.mayHide(path)
        && code.disk()
            .history()
            .filter(history -> !history.changesWithin(List.of(path), null).isEmpty())
            .isPresent()
        && writingCommits().anyMatch(commit -> had(commit, path));
  }

  /** A heading or a parent bullet may put a short path into a submodule, which is not listed. */
  private boolean isUnderSubmodule() {
    return inputs
        .ask(
            cited,
            other ->
                other.file().document().contextOf(other.entry()).stream()
                    .flatMap(above -> above.citations().stream())
                    .map(Citation::path)
                    .toList())
        .stream()
        .anyMatch(path -> code.disk().workTree().submoduleOf(PathText.join("", path)).isPresent());
  }

  boolean isUnseen(String path) {
    WorkTree tree = code.disk().workTree();
    return tree.isSparse(path)
        || tree.submoduleOf(path)
            .filter(submodule -> !code.disk().exists(submodule + "/.git"))
            .isPresent();
  }

  boolean matchesPin(String path) {
    return code.source(path).stream()
        .flatMap(source -> CitedText.in(source, citation().target()).stream())
        .anyMatch(text -> text.pin().equals(citation().pin()));
  }

  /** The same outcome as the path has in a tree or a shell block. */
  Optional<ClaimVerdict.Outcome> judgeWhole(String path) {
    List<CodePlace> there = List.of(CodePlace.whole(path));
    if (code.exists(path) || code.disk().workTree().isSparse(path)) {
      return Optional.of(ClaimVerdict.Outcome.holding(Claim.Kind.PATH, there));
    }
    if (isUnseen(path)) {
      return Optional.of(ClaimVerdict.Outcome.unchecked(Claim.Kind.PATH, UNSEEN));
    }
    Optional<Excuse> excuse = excuse(path);
    Optional<Ending> ending = Ending.ofPath(code, path);
    Optional<String> now = excuse.isPresent() ? Optional.empty() : Renames.of(code, path);
    if (now.filter(this::isNamedToo).isPresent()) {
      return Optional.empty();
    }
    Staleness stale =
        ending
            .map(
                end ->
                    Staleness.of(
                        code.repo(),
                        Breakage.ofPath(path, now.orElse(null), null)
                            .sureIf(path.contains("/") || code.endingIn(path).isEmpty()),
                        end,
                        there))
            .orElseGet(
                () ->
                    new Staleness(
                        Breakage.removed("`" + path + "` is not there."),
                        null,
                        null,
                        false,
                        there));
    return Optional.of(ClaimVerdict.Outcome.stale(Claim.Kind.PATH, stale, excuse.orElse(null)));
  }

  /** An entry that names a file's old path and its new one tells of the move. */
  private boolean isNamedToo(String now) {
    return cited.entry().citations().stream()
        .filter(other -> !other.path().equals(citation().path()))
        .anyMatch(other -> ("/" + now).endsWith("/" + PathResolver.tail(other)));
  }
}
