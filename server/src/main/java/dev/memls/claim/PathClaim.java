package dev.memls.claim;

import static java.util.Comparator.comparing;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.PathResolver;
import dev.memls.code.Renames;
import dev.memls.code.Source;
import dev.memls.git.History;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder is there.
 *
 * @param folder the memory file's folder, from which the path may start
 * @param parent what the lines above it put before the written part, as in a directory tree
 * @param written the part that stands at the claim's place
 * @param exact whether it is the whole path, and not just the end of one
 */
public record PathClaim(String folder, String parent, String written, boolean exact)
    implements Claim {
  private static final int MOST_PLACES = 8;

  public PathClaim(String folder, String parent, String written) {
    this(folder, parent, written, false);
  }

  /** A path that was whole, and is now only the end of a longer one, has moved. */
  public Stream<Claim> wholeFirst() {
    return PathText.join(parent, written).contains("/")
        ? Stream.of(new PathClaim(folder, parent, written, true), this)
        : Stream.of(this);
  }

  @Override
  public boolean isFaint() {
    return exact;
  }

  @Override
  public Kind kind() {
    return Kind.PATH;
  }

  /** The path from the root, and from each folder down to the memory file's. */
  private Stream<String> readings() {
    return PathResolver.readings(PathText.foldersDownTo(folder), parent + "/" + written).stream()
        .map(PathResolver.Resolved::path);
  }

  /** A path may also start in some package that the text does not name. */
  private List<String> places(CodeVersion code) {
    List<String> whole = readings().filter(code::has).toList();
    return whole.isEmpty() && !exact
        ? code.endingIn(PathText.join(parent, written))
        : whole.subList(Math.max(0, whole.size() - 1), whole.size());
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return places(code).stream()
        .sorted(comparing(path -> CodeFiles.isTest(path + "/")))
        .limit(MOST_PLACES)
        .map(CodePlace::whole)
        .toList();
  }

  @Override
  public boolean isRefutedBy(CodeVersion code) {
    return places(code).isEmpty() && readings().noneMatch(code::mayHide);
  }

  @Override
  public boolean mayHaveHeldIn(ClaimHistory past) {
    History history = past.git();
    return (!exact
            && !history.pathsThrough(PathText.name(PathText.join(parent, written))).isEmpty())
        || readings()
            .anyMatch(
                place ->
                    history.pathsThrough(PathText.name(place)).stream()
                        .anyMatch(old -> PathText.isWithin(old, place)));
  }

  @Override
  public Optional<Breakage> explain(EndingChange change) {
    String path = proof(change.before()).get(0).path();
    if (change.now().mayHide(path)) {
      return Optional.empty();
    }
    String now = Renames.of(change.now(), path).orElse(null);
    return Optional.of(
        Breakage.ofPath(path, now, now == null ? null : respelt(path, now))
            .safeIf(readings().anyMatch(path::equals)));
  }

  /** Null if the new path does not lie below the same parent. */
  @Nullable String respelt(String old, String now) {
    String tail = PathText.join("", written);
    if (!("/" + old).endsWith("/" + tail)) {
      return null;
    }
    String base = old.substring(0, old.length() - tail.length());
    return now.startsWith(base)
        ? (written.startsWith("./") ? "./" : "")
            + now.substring(base.length())
            + (written.endsWith("/") ? "/" : "")
        : null;
  }

  @Override
  public boolean mayBeProvedBy(Source source) {
    return source.path().endsWith(PathText.name(written));
  }

  @Override
  public boolean mayEndWith(List<Source> changed, Set<String> steps) {
    return steps.contains(PathText.name(PathText.join(parent, written)));
  }
}
