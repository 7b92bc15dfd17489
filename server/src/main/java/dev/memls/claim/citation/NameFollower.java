package dev.memls.claim.citation;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

import dev.memls.claim.Status;
import dev.memls.code.CitedText;
import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CurrentCode;
import dev.memls.code.Excerpt;
import dev.memls.code.Outline;
import dev.memls.code.Renames;
import dev.memls.code.Source;
import dev.memls.code.syntax.Declaration;
import dev.memls.code.syntax.Grammar;
import dev.memls.text.PathText;
import dev.memls.text.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what became of a cited declaration or section. Its place in its file does not matter. */
public final class NameFollower {
  /**
   * The share of its words that a declaration must keep to be the same one in a new file or under a
   * new name.
   */
  private static final double LIKENESS = 0.5;

  private NameFollower() {}

  /**
   * Every declaration of a name in the project. A word search counts only where no parser finds
   * one.
   */
  public static List<CodePlace> inProject(CurrentCode code, String name) {
    List<Source> holders =
        code.sourcesWith(Outline.lastWord(name))
            .filter(source -> CodeFiles.isSource(source.path()))
            .toList();
    List<CodePlace> found =
        holders.stream().flatMap(source -> source.outline().find(name).stream()).toList();
    return found.stream().allMatch(CodePlace::isApproximate)
        ? found
        : found.stream().filter(one -> !one.isApproximate()).toList();
  }

  /** The verdict where the name is found, in one place or several. */
  public static Drift compare(List<CodePlace> found, @Nullable Baseline baseline) {
    Optional<CodePlace> same =
        found.stream()
            .filter(one -> baseline != null && one.pin().equals(Optional.of(baseline.pin())))
            .findFirst();
    if (same.isPresent()) {
      return Drift.of(Status.CURRENT, same.get(), baseline);
    }
    Status status = baseline == null ? Status.UNVERIFIED : Status.CHANGED;
    if (found.size() > 1) {
      return Drift.of(status, null, baseline)
          .among(found)
          .because("The name has " + found.size() + " declarations. Cite the one that is meant.");
    }
    CodePlace only = found.get(0);
    if (baseline != null && only.isApproximate() && Grammar.of(only.path()).isPresent()) {
      // The pin may come from a machine whose parser saw other lines than a word search does.
      boolean intact =
          baseline.text() != null
              && !requireNonNull(only.excerpt()).source().find(baseline.text().bare()).isEmpty();
      if (intact || baseline.text() == null) {
        return Drift.of(intact ? Status.CURRENT : Status.UNVERIFIED, only, baseline);
      }
    }
    return Drift.of(status, only, baseline);
  }

  /** The verdict where the cited file does not have the name. */
  public static Drift follow(
      CurrentCode code, String path, String name, @Nullable Baseline baseline) {
    Optional<Source> home =
        code.source(path).or(() -> Renames.ofFile(code, path).flatMap(code::source));
    List<CodePlace> renamed = home.map(source -> source.outline().find(name)).orElse(List.of());
    if (!renamed.isEmpty()) {
      Drift there = compare(renamed, baseline);
      return there.status().isDrift() || there.now() == null
          ? there
          : Drift.of(Status.MOVED, there.now(), baseline);
    }
    String absence = home.map(source -> absence(source, name)).orElse(path + " is not there.");
    Drift missing = Drift.of(Status.MISSING, null, baseline).because(absence);
    if (baseline == null) {
      return missing;
    }
    List<CodePlace> newcomers =
        namesakes(code, path, name, baseline).stream()
            .filter(found -> !wasThere(code, baseline, found))
            .toList();
    List<CodePlace> identical =
        newcomers.stream()
            .filter(found -> found.pin().equals(Optional.of(baseline.pin())))
            .toList();
    if (identical.size() == 1) {
      Status status = isSameThing(name, identical.get(0)) ? Status.MOVED : Status.CHANGED;
      return Drift.of(status, identical.get(0), baseline);
    }
    Excerpt text = baseline.text();
    Stream<CodePlace> underNewName =
        text == null || !baseline.inFile()
            ? Stream.empty()
            : home.stream().flatMap(source -> addedSince(text.source(), source));
    return Stream.concat(newcomers.stream(), underNewName)
        .filter(found -> text == null ? newcomers.size() == 1 : likeness(text, found) >= LIKENESS)
        .max(comparingDouble(found -> text == null ? 0 : likeness(text, found)))
        .map(found -> Drift.of(Status.CHANGED, found, baseline))
        .orElse(missing);
  }

  /** Another class's {@code timeout = 30} is another fact, unless it has the cited owner's name. */
  private static boolean isSameThing(String name, CodePlace found) {
    Excerpt text = requireNonNull(found.excerpt());
    return text.isTelling() || !text.source().outline().find(name).isEmpty();
  }

  private static List<CodePlace> namesakes(
      CurrentCode code, String path, String name, Baseline baseline) {
    if (!PathText.isMarkdown(path)) {
      return inProject(code, Outline.lastWord(name));
    }
    Stream<String> files =
        baseline.text() == null
            ? code.searched().stream()
            : code.filesWithLines(path, baseline.text().bare()).keySet().stream();
    return files
        .filter(PathText::isMarkdown)
        .flatMap(other -> code.peek(other).stream())
        .flatMap(source -> source.outline().find(name).stream())
        .toList();
  }

  private static boolean wasThere(CurrentCode code, Baseline baseline, CodePlace found) {
    String commit = baseline.firstCommit();
    boolean copied = baseline.copies().containsKey(found.path());
    return copied
        || (commit != null
            && code.before(commit, found.path())
                .filter(then -> !CitedText.in(then, found.target()).isEmpty())
                .isPresent());
  }

  private static double likeness(Excerpt text, CodePlace found) {
    return text.likeness(requireNonNull(found.excerpt()));
  }

  private static Stream<CodePlace> addedSince(Source then, Source now) {
    return now.outline().declarations().stream()
        .map(Declaration::name)
        .filter(name -> then.outline().find(name).isEmpty())
        .flatMap(name -> now.outline().find(name).stream());
  }

  private static String absence(Source source, String name) {
    String what = PathText.isMarkdown(source.path()) ? "section" : "declaration";
    List<String> names = source.outline().declarations().stream().map(Declaration::name).toList();
    return "%s has no %s \"%s\".".formatted(source.path(), what, name)
        + Spelling.suggestion(name, names);
  }
}
