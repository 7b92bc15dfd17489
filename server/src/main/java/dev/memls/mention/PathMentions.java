package dev.memls.mention;

import dev.memls.claim.Claim;
import dev.memls.claim.FlagClaim;
import dev.memls.claim.GlobClaim;
import dev.memls.claim.LocationClaim;
import dev.memls.claim.NameClaim;
import dev.memls.claim.PathClaim;
import dev.memls.code.CodeFiles;
import dev.memls.memory.Citation;
import dev.memls.memory.Entry;
import dev.memls.text.PathText;
import dev.memls.text.ProsePattern;
import dev.memls.text.Span;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds globs, and paths that continue the folder of a bullet or heading above them. */
final class PathMentions {
  private static final Pattern PATH =
      Pattern.compile("(?!.*\\.\\.\\.)[\\p{L}\\d_.@\\[(][\\p{L}\\d_.@/\\[\\]()+-]*+");
  private static final Pattern EXTENSION = Pattern.compile("[a-z]\\w*+");
  private static final Pattern GLOB =
      Pattern.compile("(?=.*[\\w-]/)(?=.*[*{])[\\w.@/*{},-]{4,200}+");

  /** An item's first word, bare, bold or between backticks. */
  private static final Pattern LEAD =
      Pattern.compile("[|*` ]{0,5}(/?)([^\\s`*:,]++)[`*]{0,3}(?=$|[:\\s])");

  /** "`parse()` in `src/main.rs`", with at most two words between the name and "in". */
  private static final ProsePattern LOCATION =
      new ProsePattern(
          "`(?:\\w++(?:\\.|::))*+(--[a-z][\\w-]++|[A-Za-z_]\\w{2,}+)(?:\\([^`]*\\))?`\\**+(?: \\p{L}++){0,2}? (?:in |\\((?:in )?)`([^`\\s]++)`",
          "in `",
          "(`");

  private PathMentions() {}

  static Stream<Mention> in(Passage passage) {
    Stream<Mention> globs =
        passage.entry().codeSpans().stream()
            .flatMap(code -> glob(passage.entry().source(code), code));
    return Stream.of(globs, item(passage), locations(passage)).flatMap(found -> found);
  }

  /** The path that leads a bullet or a row. There, {@code /api} may well be a folder. */
  private static Stream<Mention> item(Passage passage) {
    Matcher lead = LEAD.matcher(passage.text());
    boolean item =
        passage.entry().shape() == Entry.Shape.BULLET || passage.entry().shape() == Entry.Shape.ROW;
    if (!item || !lead.lookingAt()) {
      return Stream.empty();
    }
    boolean slashed = !lead.group(1).isEmpty();
    List<String> parents =
        passage.context().stream().flatMap(above -> folderOf(above).stream()).toList();
    return (slashed ? isName(lead.group(2)) : isPath(lead.group(2)) && !parents.isEmpty())
        ? Stream.of(below(passage, parents, lead.group(2), passage.span(lead, 2)))
        : Stream.empty();
  }

  private static Stream<Mention> locations(Passage passage) {
    return LOCATION
        .in(passage.text())
        .filter(found -> isPath(found.group(2)) && CodeFiles.isSource(found.group(2)))
        .map(
            found -> {
              String name = found.group(1);
              Claim named = name.startsWith("--") ? new FlagClaim(name) : new NameClaim(name);
              return new Mention(
                  passage.span(found, 2),
                  new LocationClaim(
                      new PathClaim(passage.folder(), "", found.group(2)), named, name));
            });
  }

  /**
   * The outer parents may be no part of the path, such as the project's own name at the top of a
   * tree.
   */
  static Mention below(Passage passage, List<String> parents, String name, Span span) {
    int fewest = Math.min(parents.size(), 1);
    return new Mention(
        span,
        IntStream.rangeClosed(0, parents.size() - fewest)
            .mapToObj(
                skipped ->
                    PathText.join("", String.join("/", parents.subList(skipped, parents.size()))))
            .distinct()
            .flatMap(parent -> new PathClaim(passage.folder(), parent, name).wholeFirst())
            .toList());
  }

  private static Optional<String> folderOf(Entry entry) {
    List<String> folders =
        entry.citations().stream()
            .filter(Citation::isWhole)
            .map(Citation::path)
            .filter(
                path ->
                    path.contains("/")
                        && (path.endsWith("/") || PathText.extension(path).isEmpty()))
            .toList();
    return folders.size() == 1 ? Optional.of(folders.get(0)) : Optional.empty();
  }

  static Stream<Mention> glob(String text, Span span) {
    return GLOB.matcher(text).matches()
            && !PathText.leavesRoot(text)
            && text.chars().filter(c -> c == '{').count() <= 2
        ? Stream.of(new Mention(span, new GlobClaim(text)))
        : Stream.empty();
  }

  /** Whether it can be the name of a file or folder, and is no placeholder. */
  static boolean isName(String text) {
    return PATH.matcher(text).matches() && text.chars().anyMatch(Character::isLetterOrDigit);
  }

  static boolean isPath(String text) {
    return isName(text)
        && (text.contains("/") || EXTENSION.matcher(PathText.extension(text)).matches());
  }
}
