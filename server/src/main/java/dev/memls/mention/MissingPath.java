package dev.memls.mention;

import dev.memls.code.CodeFiles;
import dev.memls.code.PathResolver.Resolved;
import dev.memls.git.WorkTree;
import dev.memls.memory.Citation;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.project.Disk;
import dev.memls.text.PathText;
import java.util.List;
import java.util.regex.Pattern;

/** How much a text that leads to no file looks like a path of this project. */
public record MissingPath(Disk disk, MemoryFile file, Citation citation, List<Resolved> readings) {
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "[$%]|\\.\\.\\.|…|(?:^|/)path/to/|(?i:\\b(?:xxx+|foo|bar|yyyy|your|my)(?:\\b|[A-Z_]))");

  /**
   * Names that a language or tool gives to a file in any folder, and so name none in particular.
   */
  private static final Pattern CONVENTIONAL =
      Pattern.compile(
          "(?:mod|lib|main|index|__init__|__main__|page|layout|route|conftest|README|SKILL|AGENTS|CLAUDE)\\.\\w++");

  /**
   * Whether its form leaves no doubt: a link, a {@code file:}, or lines or a name in a source file.
   */
  public boolean isExplicit() {
    return citation.form() == Citation.Form.LINK
        || citation.form() == Citation.Form.FILE
        || (!citation.isWhole()
            && !isCommand()
            && CodeFiles.isSource(citation.path())
            && !isVersionOrPort()
            && !citation.path().contains("path/to/"));
  }

  /** Whether it is a file with an extension, in a folder that exists. */
  public boolean isPlainFile() {
    return citation.isWhole()
        && !isCommand()
        && citation.path().contains("/")
        && PathText.extension(citation.path()).matches("[a-z][a-z0-9]{0,9}")
        && !PLACEHOLDER.matcher(citation.path()).find()
        && readings.stream()
            .map(reading -> PathText.folder(reading.path()))
            .anyMatch(folder -> !folder.isEmpty() && disk.isFolder(folder))
        && !isMember();
  }

  /**
   * Whether it is written as a file or folder is, and is no placeholder, host or page of a built
   * site.
   */
  public boolean namesFile() {
    return (citation.path().endsWith("/")
            || PathText.extension(citation.path())
                .matches("(?!html|com|org|net|io|dev)[a-z][a-z0-9]{0,9}"))
        && !citation.path().matches("(?:www\\.|[\\w.-]+\\.(?:com|org|net|io|dev)/).*|.*[\\[\\]].*")
        && !PLACEHOLDER.matcher(citation.path()).find()
        && !namesModule();
  }

  private boolean isCommand() {
    return citation.path().contains(" ") && citation.form() == Citation.Form.CODE;
  }

  public boolean isIgnored() {
    return readings.stream().anyMatch(reading -> isIgnored(disk.workTree(), reading));
  }

  /** Below a git-ignored store every reading is ignored, which says nothing about the path. */
  private static boolean isIgnored(WorkTree tree, Resolved reading) {
    boolean allIgnored =
        !reading.base().isEmpty() && tree.isIgnored(reading.base() + "/any", false);
    return !allIgnored && tree.hides(reading.path());
  }

  /** Whether it is a name without a folder that need not mean one file. */
  public boolean isMereWord() {
    if (!isBareName(citation)
        || citation.form() == Citation.Form.LINK
        || file.format() == Format.CHECKPOINT) {
      return false;
    }
    boolean namesCode =
        CodeFiles.isSource(citation.path()) && !PathText.isMarkdown(citation.path());
    return citation.form() == Citation.Form.ARGUMENT
        || CONVENTIONAL.matcher(citation.path()).matches()
        || (citation.form() == Citation.Form.BARE && !namesCode);
  }

  static boolean isBareName(Citation citation) {
    return citation.isWhole() && !citation.path().contains("/");
  }

  /** As in "Node.js:20" or "docs.rs:443". */
  private boolean isVersionOrPort() {
    return citation
        .subject()
        .matches(
            "(?:Node|Next|Vue|Nuxt|Three)\\.js:\\d+|[a-z0-9.-]+\\.(?:rs|sh|pl|cc|ml|md|tf):(?:80|443|3000|3306|5432|6379|8000|8080|8443)");
  }

  /**
   * As in Go's {@code internal/config.Load}, where {@code internal/config} is a package or module.
   */
  private boolean isMember() {
    return readings.stream()
        .filter(reading -> !CodeFiles.isSource(reading.path()))
        .map(reading -> reading.path().substring(0, reading.path().lastIndexOf('.')))
        .anyMatch(owner -> disk.isFolder(owner) || hasStem(owner));
  }

  /** An import leaves out the extension. */
  public boolean namesModule() {
    return readings.stream()
        .anyMatch(
            reading -> PathText.extension(reading.path()).isEmpty() && hasStem(reading.path()));
  }

  private boolean hasStem(String stem) {
    return !disk.workTree().paths().subSet(stem + ".", stem + "/").isEmpty();
  }
}
