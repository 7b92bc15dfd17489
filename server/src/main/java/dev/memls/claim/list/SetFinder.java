package dev.memls.claim.list;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.memls.claim.CommandClaim;
import dev.memls.code.CodeFiles;
import dev.memls.code.CodeVersion;
import dev.memls.code.manifest.task.Lookup;
import dev.memls.memo.Lazy;
import dev.memls.project.Discovery;
import dev.memls.text.PathText;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the set that a list is about, in one version of the code. */
public final class SetFinder {
  /**
   * A set, and how well a list fits it.
   *
   * @param named whether the text around the list names the set's folder, file or owner
   * @param matched how many of the members it lists
   */
  public record Match(MemberSet set, List<Member> members, boolean named, int matched) {
    double coverage() {
      return (double) matched / members.size();
    }
  }

  /** Words that more files than this have together say nothing of which is meant. */
  private static final int MOST_FILES = 8;

  private static final Comparator<Match> FIT =
      comparingInt(Match::matched)
          .thenComparing(Match::named)
          .thenComparing(match -> match.set instanceof FolderEntries)
          .thenComparingDouble(Match::coverage);

  private final CodeVersion code;
  private final Lazy<Map<String, Set<FolderEntries>>> foldersByKey = new Lazy<>(this::indexFolders);

  public SetFinder(CodeVersion code) {
    this.code = code;
  }

  /** Empty if no set has half of the names, or two fit equally well and differ. */
  public Optional<Match> find(ListedNames list) {
    Set<String> keys = list.keys();
    int fewest = Math.max(ListedNames.FEWEST, (keys.size() + 1) / 2);
    Stream<MemberSet> sets =
        list.command() != null
            ? tasks(list.command(), list)
            : Stream.concat(folders(list), lines(list, fewest));
    List<Match> matches =
        sets.map(set -> match(set, list, keys))
            .filter(
                match ->
                    match.matched
                        >= (match.named && list.spelling() == ListedNames.Spelling.PATHS
                            ? list.fewest()
                            : fewest))
            .filter(
                match ->
                    match.named
                        || list.spelling() != ListedNames.Spelling.PROSE
                        || isNoChance(match, keys))
            .sorted(FIT.reversed())
            .limit(2)
            .toList();
    boolean tied =
        matches.size() > 1
            && FIT.compare(matches.get(0), matches.get(1)) == 0
            && !names(matches.get(0)).equals(names(matches.get(1)));
    return tied ? Optional.empty() : matches.stream().findFirst();
  }

  /** So many ordinary words are not the entries of one folder by chance. */
  private static boolean isNoChance(Match match, Set<String> keys) {
    return match.set instanceof FolderEntries
        && match.matched > ListedNames.FEWEST
        && match.matched >= keys.size() - 1;
  }

  private static Set<String> names(Match match) {
    return match.members.stream().map(Member::key).collect(toSet());
  }

  private Match match(MemberSet set, ListedNames list, Set<String> keys) {
    List<Member> members = set.in(code);
    long matched =
        members.stream().filter(member -> member.isAmong(keys)).map(Member::key).distinct().count();
    return new Match(set, members, isNamed(set, list), (int) matched);
  }

  private boolean isNamed(MemberSet set, ListedNames list) {
    if (set instanceof FolderEntries entries) {
      return !list.parent().isEmpty()
          || isAround(entries.folder(), list)
          || (entries.folder().equals(list.folder())
              && list.spelling() != ListedNames.Spelling.PROSE);
    } else if (set instanceof SiblingLines lines) {
      return list.around().contains(PathText.name(lines.path()))
          || lines.owner(code).filter(list.around()::contains).isPresent();
    }
    return set instanceof ManifestTasks tasks && isAround(tasks.folder(), list);
  }

  private static boolean isAround(String path, ListedNames list) {
    String key = Member.keyOf(PathText.name(path));
    return !key.isEmpty() && list.around().stream().map(Member::keyOf).anyMatch(key::equals);
  }

  private Stream<MemberSet> tasks(CommandClaim command, ListedNames list) {
    Stream<String> defining =
        list.names().stream()
            .map(name -> code.manifests().findAnywhere(command.use().named(name)))
            .flatMap(
                found ->
                    found instanceof Lookup.Defined defined
                        ? Stream.of(PathText.folder(defined.definition().path()))
                        : Stream.empty());
    return Stream.concat(command.folders().stream(), defining)
        .distinct()
        .map(folder -> new ManifestTasks(command.use(), folder));
  }

  private Stream<MemberSet> folders(ListedNames list) {
    List<FolderEntries> all =
        shared(list.keys(), key -> foldersByKey.get().getOrDefault(key, Set.of()), list.fewest())
            .filter(entries -> isPlaced(entries.folder(), list))
            .sorted(comparing(FolderEntries::toString))
            .toList();
    List<FolderEntries> cited =
        all.stream().filter(entries -> list.around().contains(entries.folder() + "/")).toList();
    return (cited.isEmpty() ? all : cited).stream().map(entries -> entries.like(list, code));
  }

  /** The top of a tree may be the project's name, which is no folder of it. */
  private boolean isPlaced(String folder, ListedNames list) {
    String parent = list.parent();
    String belowTop = parent.contains("/") ? parent.substring(parent.indexOf('/') + 1) : "";
    if (parent.isEmpty()) {
      return !CodeFiles.isTest(folder + "/") || isAround(folder, list);
    }
    List<String> bases = PathText.foldersDownTo(list.folder());
    for (String written : List.of(parent, belowTop)) {
      List<String> exact =
          bases.stream()
              .map(base -> PathText.join(base, written))
              .filter(path -> path.isEmpty() || code.has(path))
              .toList();
      List<String> meant = exact.isEmpty() ? code.endingIn(written) : exact;
      if (!meant.isEmpty()) {
        return meant.contains(folder);
      }
    }
    return false;
  }

  private Map<String, Set<FolderEntries>> indexFolders() {
    var index = new HashMap<String, Set<FolderEntries>>();
    var seen = new HashSet<String>();
    for (String file : code.paths()) {
      for (String path = file; !path.isEmpty() && seen.add(path); path = PathText.folder(path)) {
        if (!Discovery.isVendored(path)) {
          FolderEntries.around(path)
              .forEach((key, set) -> index.computeIfAbsent(key, same -> new HashSet<>(2)).add(set));
        }
      }
    }
    return index;
  }

  private Stream<MemberSet> lines(ListedNames list, int fewest) {
    if (list.spelling() == ListedNames.Spelling.PATHS) {
      return Stream.empty();
    }
    Set<String> keys = list.keys();
    List<String> files =
        shared(Set.copyOf(list.names()), code::filesWith, fewest)
            .filter(path -> !CodeFiles.isTest(path))
            .sorted()
            .toList();
    List<String> named =
        list.around().stream()
            .filter(CodeFiles::isSource)
            .flatMap(name -> code.endingIn(name).stream())
            .filter(CodeFiles::isCode)
            .sorted()
            .toList();
    List<String> likely = named.isEmpty() || named.size() > MOST_FILES ? files : named;
    if (likely.size() > MOST_FILES) {
      likely = withEveryName(likely, list);
    }
    return likely.stream()
        .flatMap(path -> code.source(path).stream())
        .flatMap(
            source ->
                LineGroups.in(source).all().stream()
                    .filter(
                        group ->
                            group.members().stream().filter(one -> one.isAmong(keys)).count()
                                >= fewest)
                    .<MemberSet>map(group -> new SiblingLines(source.path(), group.form(), keys)))
        .distinct();
  }

  private List<String> withEveryName(List<String> files, ListedNames list) {
    var left = new LinkedHashSet<>(files);
    list.names().stream()
        .map(code::filesWith)
        .filter(having -> !having.isEmpty())
        .forEach(having -> left.retainAll(new HashSet<>(having)));
    return left.size() > MOST_FILES ? List.of() : List.copyOf(left);
  }

  /** What at least so many of the names lead to. */
  private static <T> Stream<T> shared(
      Set<String> names, Function<String, Collection<T>> leadsTo, int fewest) {
    return names.stream()
        .flatMap(name -> leadsTo.apply(name).stream())
        .collect(groupingBy(Function.identity(), counting()))
        .entrySet()
        .stream()
        .filter(votes -> votes.getValue() >= fewest)
        .map(Map.Entry::getKey);
  }
}
