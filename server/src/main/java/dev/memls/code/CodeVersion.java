package dev.memls.code;

import static java.util.stream.Collectors.groupingBy;

import dev.memls.code.manifest.Manifests;
import dev.memls.memo.Cache;
import dev.memls.memo.Lazy;
import dev.memls.project.Discovery;
import dev.memls.text.PathText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A project's files as they are now, or as a commit had them. Thread-safe. */
public abstract sealed class CodeVersion implements FileTree permits CurrentCode, CommittedCode {
  private final Manifests manifests;
  private final Lazy<FileWords> words = new Lazy<>(this::indexWords);
  private final Cache<String, Boolean> lacked = new Cache<>();
  private final Lazy<Map<String, List<String>>> byStem = new Lazy<>(this::indexStems);

  CodeVersion(CodeCache cache) {
    this.manifests = new Manifests(this, cache.manifests);
  }

  public abstract Optional<Source> source(String path);

  /** The words of the files of code, in the order of {@link CodeFiles#among}. */
  abstract FileWords indexWords();

  /** Whether something may be at a path although {@link #paths} does not list it. */
  public abstract boolean mayHide(String path);

  /** Whether a listed path is really there. Git lists a file until its removal is staged. */
  abstract boolean isThere(String path);

  /** Whether no file of code has any of these texts, except in a comment or a file's name. */
  public boolean lacks(Collection<String> texts) {
    return texts.stream()
        .allMatch(
            text ->
                lacked.get(
                    text, () -> filesWith(text).stream().noneMatch(path -> hasAsCode(path, text))));
  }

  boolean hasAsCode(String path, String text) {
    return source(path)
        .filter(
            source ->
                !Occurrence.in(source, text).allMatch(Occurrence::isFileName)
                    || Occurrence.isTakenForComment(source, text))
        .isPresent();
  }

  @Override
  public Optional<String> text(String path) {
    return source(path).map(Source::content);
  }

  public Manifests manifests() {
    return manifests;
  }

  /** The files anywhere in a folder. */
  public Stream<String> below(String folder) {
    return (folder.isEmpty() ? paths() : paths().subSet(folder + "/", folder + "0"))
        .stream().filter(this::isThere);
  }

  /** The names of what is right in a folder, with a slash after those of folders. */
  public List<String> entriesOf(String folder) {
    String start = folder.isEmpty() ? "" : folder + "/";
    var names = new ArrayList<String>();
    for (String path = paths().ceiling(start); path != null && path.startsWith(start); ) {
      int slash = path.indexOf('/', start.length());
      String entry = slash < 0 ? path : path.substring(0, slash);
      if (has(entry)) {
        names.add(entry.substring(start.length()) + (slash < 0 ? "" : "/"));
      }
      path = slash < 0 ? paths().higher(path) : paths().ceiling(entry + "0");
    }
    return names;
  }

  /** Whether there is a file or a folder at a path. */
  public boolean has(String path) {
    return paths().contains(path) ? isThere(path) : below(path).findAny().isPresent();
  }

  /** The files and folders whose path ends in these whole steps. */
  public List<String> endingIn(String tail) {
    return withStem(PathText.stem(tail)).stream()
        .filter(path -> path.equals(tail) || path.endsWith("/" + tail))
        .toList();
  }

  /** The files and folders that have this name, with any extension or none. */
  public List<String> withStem(String stem) {
    return byStem.get().getOrDefault(stem, List.of()).stream()
        .filter(path -> !Discovery.isVendored(path) && has(path))
        .toList();
  }

  private Map<String, List<String>> indexStems() {
    var all = new LinkedHashSet<String>();
    for (String path : paths()) {
      String step = path;
      while (!step.isEmpty() && all.add(step)) {
        step = PathText.folder(step);
      }
    }
    return all.stream().collect(groupingBy(PathText::stem));
  }

  /**
   * Where source or configuration has a text as whole words, outside comments. Files are read as
   * the stream is, and tests come last.
   */
  public Stream<Occurrence> search(String text) {
    return search(text, source -> true);
  }

  /** The same in some of the files. Leaving a file out saves finding its comments. */
  public Stream<Occurrence> search(String text, Predicate<Source> wanted) {
    return sourcesWith(text).filter(wanted).flatMap(source -> Occurrence.in(source, text));
  }

  /** The files of code that may have all the words of a text, in comments too. */
  public Stream<Source> sourcesWith(String text) {
    return filesWith(text).stream().flatMap(path -> source(path).stream());
  }

  /** Their paths, for which no file is read. */
  public List<String> filesWith(String text) {
    return words.get().filesWith(text);
  }
}
