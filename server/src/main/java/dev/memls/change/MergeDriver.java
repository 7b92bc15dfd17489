package dev.memls.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.memls.change.merge.SafeMerge;
import dev.memls.git.LineMerge;
import dev.memls.git.Repo;
import dev.memls.git.RepoCache;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.text.Decoded;
import dev.memls.text.Encoding;
import dev.memls.text.PathText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Git's merge driver: three temporary files in, and the result in {@code ours}.
 *
 * @param top the work tree, in which git runs a driver
 * @param path the file that is merged, from there
 */
public record MergeDriver(Path base, Path ours, Path theirs, Path top, String path) {

  /** Merges as git does, resolves the safe conflicts, and tells whether none is left. */
  public boolean merge() {
    List<Decoded> versions = versions();
    if (!versions.stream().allMatch(MergeDriver::isReadable)) {
      var byLine = new LineMerge(read(base), read(ours), read(theirs));
      write(ours, byLine.bytes(style()));
      return byLine.isClean();
    }
    LineMerge byLine = texts(versions).byLine();
    return finish(
        versions,
        byLine.isClean() ? byLine : new SafeMerge(texts(versions), this::isFile).texts().byLine());
  }

  /**
   * For a merge in which {@code git merge-file} found conflicts. Tells whether all were safe, and
   * the result is written. Else the safe ones are resolved in all three files, and git marks the
   * rest. It takes UTF-16 for binary, so that is merged here.
   */
  public boolean prepare() {
    List<Decoded> versions = versions();
    if (versions.stream().anyMatch(version -> version.encoding().isUtf16())) {
      return merge();
    }
    if (!versions.stream().allMatch(MergeDriver::isReadable)) {
      return false;
    }
    var safe = new SafeMerge(texts(versions), this::isFile);
    SafeMerge.Texts resolved = safe.texts();
    if (safe.isComplete()) {
      return finish(versions, resolved.byLine());
    }
    // The base goes last. With it alone rewritten, both sides would seem to have deleted lines.
    write(ours, versions.get(1).encoding().encode(resolved.ours()));
    write(theirs, versions.get(2).encoding().encode(resolved.theirs()));
    write(base, versions.get(0).encoding().encode(resolved.base()));
    return false;
  }

  private boolean finish(List<Decoded> versions, LineMerge merged) {
    Encoding own = versions.get(1).encoding();
    Encoding encoding = own == versions.get(0).encoding() ? versions.get(2).encoding() : own;
    byte[] text = merged.bytes(merged.isClean() ? LineMerge.Style.USUAL : style());
    write(ours, encoding.encode(new String(text, UTF_8)));
    return merged.isClean();
  }

  private List<Decoded> versions() {
    List<Decoded> versions =
        Stream.of(base, ours, theirs).map(MergeDriver::read).map(Decoded::of).toList();
    if (versions.stream()
        .anyMatch(text -> text.isBinary() || (text.encoding().isUtf16() && !isReadable(text)))) {
      throw Failure.cannot(
          "Cannot merge: one version is binary, or UTF-16 that is damaged or has no byte order mark.");
    }
    return versions;
  }

  private static boolean isReadable(Decoded text) {
    return text.damage().isEmpty() && text.content().length() <= Limits.MEMORY_FILE_BYTES;
  }

  private static SafeMerge.Texts texts(List<Decoded> versions) {
    return new SafeMerge.Texts(
        versions.get(0).content(), versions.get(1).content(), versions.get(2).content());
  }

  private boolean isFile(String cited) {
    return PathText.foldersDownTo(PathText.folder(path)).stream()
        .map(folder -> PathText.join(folder, cited))
        .filter(inside -> !PathText.leavesRoot(inside))
        .flatMap(inside -> PathText.resolve(top, inside).stream())
        .anyMatch(Files::isRegularFile);
  }

  private LineMerge.Style style() {
    try {
      return Repo.topAbove(top)
          .map(new RepoCache(top)::current)
          .map(repo -> repo.conflictStyle(path))
          .orElse(LineMerge.Style.USUAL);
    } catch (Failure unreadableRepository) {
      return LineMerge.Style.USUAL;
    }
  }

  private static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw Failure.cannot("Cannot read " + file, e);
    }
  }

  /** In one step, so that git never goes on with half a file. */
  private static void write(Path file, byte[] bytes) {
    try {
      SettingsWriter.replace(file, bytes, false);
    } catch (IOException e) {
      throw Failure.cannot("Cannot write " + file, e);
    }
  }
}
