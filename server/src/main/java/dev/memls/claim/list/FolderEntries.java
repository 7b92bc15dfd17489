package dev.memls.claim.list;

import static java.util.stream.Collectors.groupingBy;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodeVersion;
import dev.memls.code.manifest.Manifests;
import dev.memls.git.History;
import dev.memls.text.PathText;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files and folders right in a folder.
 *
 * @param prefix a first word that all their names have, or nothing
 * @param suffix the same for a last word
 * @param sorts their extensions, with a slash for folders and {@link #TESTS} if tests count
 * @param manifest if the folders are modules, the file that each of them has
 */
public record FolderEntries(
    String folder, String prefix, String suffix, Set<String> sorts, String manifest)
    implements MemberSet {
  private static final String TESTS = "(tests)";

  /** What every project has, and few lists trouble to name. */
  private static final Pattern SCAFFOLDING =
      Pattern.compile(
          "\\..*|(?:index|mod|lib|doc|conftest|package-info|__\\w+__|AssemblyInfo|GlobalUsings)\\..*"
              + "|[A-Z_]{4,}+(?:\\.md|\\.txt)?|.*[.-]lock(?:\\..*)?|go\\.sum|.*\\.d\\.ts|py\\.typed");

  /** The sets that an entry may be one of, whatever its sort, by its key in each. */
  static Map<String, FolderEntries> around(String path) {
    String folder = PathText.folder(path);
    String stem = PathText.stem(path);
    var sets = new HashMap<String, FolderEntries>(4);
    int first = 0;
    int last = 0;
    for (int at = 1; at < stem.length(); at++) {
      if (startsWord(stem, at)) {
        first = first == 0 ? at : first;
        last = at;
      }
    }
    if (first > 0) {
      sets.put(
          Member.keyOf(stem.substring(first)),
          new FolderEntries(folder, stem.substring(0, first), "", Set.of(), ""));
      sets.put(
          Member.keyOf(stem.substring(0, last)),
          new FolderEntries(folder, "", stem.substring(last), Set.of(), ""));
    }
    sets.put(Member.keyOf(PathText.name(path)), new FolderEntries(folder, "", "", Set.of(), ""));
    return sets;
  }

  private static boolean startsWord(String name, int at) {
    char before = name.charAt(at - 1);
    return Character.isLetterOrDigit(before)
        ? Character.isLowerCase(before) && Character.isUpperCase(name.charAt(at))
        : at > 1;
  }

  /** The same with only the sorts of entries that a list names. */
  FolderEntries like(ListedNames list, CodeVersion code) {
    Set<String> keys = list.keys();
    Collection<List<Member>> named =
        entries(code)
            .filter(entry -> entry.isAmong(keys))
            .collect(groupingBy(Member::key))
            .values();
    List<Member> meant =
        named.stream()
            .map(
                same ->
                    same.stream()
                        .filter(entry -> list.names().contains(entry.name()))
                        .findFirst()
                        .orElse(same.get(0)))
            .toList();
    var found = new TreeSet<>(meant.stream().map(FolderEntries::sortOf).toList());
    if (meant.stream().anyMatch(FolderEntries::isTest)) {
      found.add(TESTS);
    }
    String shared =
        meant.stream()
            .limit(1)
            .flatMap(first -> code.entriesOf(first.path()).stream())
            .filter(
                name ->
                    Manifests.isManifest(name)
                        && meant.stream().allMatch(one -> code.has(one.path() + "/" + name)))
            .findFirst()
            .orElse("");
    return new FolderEntries(folder, prefix, suffix, found, shared);
  }

  private static String sortOf(Member entry) {
    return entry.name().endsWith("/") ? "/" : PathText.extension(entry.name());
  }

  private static boolean isTest(Member entry) {
    return CodeFiles.isTest(entry.name()) || entry.bare().matches("tests?|testdata");
  }

  @Override
  public List<Member> in(CodeVersion code) {
    return entries(code)
        .filter(
            entry ->
                manifest.isEmpty()
                    ? sorts.contains(sortOf(entry)) && (sorts.contains(TESTS) || !isTest(entry))
                    : code.has(entry.path() + "/" + manifest))
        .filter(entry -> !SCAFFOLDING.matcher(entry.name()).matches())
        .toList();
  }

  private Stream<Member> entries(CodeVersion code) {
    return code.entriesOf(folder).stream()
        .flatMap(
            name -> {
              String stem = name.endsWith("/") ? name.replace("/", "") : PathText.stem(name);
              int end = stem.length() - suffix.length();
              return stem.startsWith(prefix) && stem.endsWith(suffix) && end > prefix.length()
                  ? Stream.of(
                      new Member(
                          name,
                          stem.substring(prefix.length(), end).replaceFirst("[._-]$", ""),
                          PathText.join(folder, name),
                          0))
                  : Stream.empty();
            });
  }

  @Override
  public Set<String> restsOn(CodeVersion code) {
    return Set.of(folder);
  }

  /** The root also gathers folders and files that are no part of the design. */
  @Override
  public boolean isPlainlyMeantBy(ListedNames list) {
    return !manifest.isEmpty()
        || (!folder.isEmpty() && list.spelling() == ListedNames.Spelling.PATHS);
  }

  @Override
  public String describe(CodeVersion code) {
    return folder.isEmpty() ? "the root folder" : "`" + folder + "/`";
  }

  @Override
  public boolean lacks(String name, CodeVersion code) {
    return entries(code).noneMatch(entry -> entry.isAmong(Set.of(Member.keyOf(name))));
  }

  @Override
  public boolean isRenamed(Member member, History history, String since) {
    return history
        .renamedFrom(member.path(), since)
        .filter(old -> PathText.folder(old).equals(folder))
        .isPresent();
  }

  @Override
  public boolean mayChangeWith(History.Change change) {
    return change.before() == null || change.after() == null;
  }
}
