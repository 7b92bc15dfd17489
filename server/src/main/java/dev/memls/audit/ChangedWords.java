package dev.memls.audit;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.memls.code.CodeFiles;
import dev.memls.code.CurrentCode;
import dev.memls.code.Source;
import dev.memls.platform.Limits;
import dev.memls.text.PathText;
import dev.memls.verdict.TouchedCode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What a change did to the vocabulary of the files that it touched.
 *
 * @param came stems that those files have now, and had not
 * @param cameInNames those of them that are in the name of a new file
 * @param went names and numbers that they had, and have no longer
 * @param touched stems on the lines that came or went
 * @param touchedNames whole names and numbers on those lines
 * @param added the new files
 * @param paths all that changed, tests and prose apart
 */
public record ChangedWords(
    Set<String> came,
    Set<String> cameInNames,
    Set<String> went,
    Set<String> touched,
    Set<String> touchedNames,
    List<String> added,
    List<String> paths) {
  private static final Pattern NAME =
      Pattern.compile("[A-Za-z_][\\w-]{2,}+|\\d++(?:\\.\\d++)++|\\d{2,}+");

  public static ChangedWords of(CurrentCode code, TouchedCode change) {
    var words =
        new ChangedWords(
            new HashSet<>(),
            new HashSet<>(),
            new HashSet<>(),
            new HashSet<>(),
            new HashSet<>(),
            new ArrayList<>(),
            new ArrayList<>());
    var had = new HashSet<String>();
    var has = new HashSet<String>();
    for (String path :
        change.paths().stream().filter(CodeFiles::isCode).limit(Limits.CHANGED_FILES).toList()) {
      Optional<Source> before = code.at(change.base(), path);
      Optional<Source> after = code.source(path);
      if (before.isEmpty() && after.isPresent()) {
        words.added.add(path);
      }
      if (!CodeFiles.isTest(path)) {
        words.read(
            path,
            before.map(Source::bare).orElse(List.of()),
            after.map(Source::bare).orElse(List.of()));
        before.ifPresent(source -> had.addAll(Stems.of(path + "\n" + source.content())));
        after.ifPresent(source -> has.addAll(namesIn(source.content())));
      }
    }
    words.came.removeAll(had);
    words.cameInNames.removeAll(had);
    words.went.removeAll(has);
    return words;
  }

  private void read(String path, List<String> before, List<String> after) {
    String removed = without(before, after);
    String inserted = without(after, before);
    paths.add(path);
    came.addAll(Stems.of(inserted));
    went.addAll(namesIn(removed));
    touched.addAll(Stems.of(removed + "\n" + inserted));
    touchedNames.addAll(namesIn(removed + "\n" + inserted));
    if (before.isEmpty()) {
      came.addAll(Stems.of(path));
      cameInNames.addAll(Stems.of(PathText.stem(path)));
    }
  }

  private static String without(List<String> lines, List<String> others) {
    return lines.stream().filter(not(new HashSet<>(others)::contains)).collect(joining("\n"));
  }

  static Set<String> namesIn(String text) {
    return NAME.matcher(text).results().map(MatchResult::group).collect(toSet());
  }
}
