package dev.memls.git;

import static java.util.Objects.requireNonNull;

import dev.memls.platform.Failure;
import dev.memls.platform.Log;
import dev.memls.platform.UserFolders;
import dev.memls.text.Decoded;
import dev.memls.text.PathText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.ignore.FastIgnoreRule;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.Repository;

/** A repository's settings as git reads them. JGit skips {@code includeIf}. */
final class GitConfig {
  /** Git's own limit, which ends a circle of includes. */
  private static final int DEEPEST = 10;

  /** A whole section, up to the next header. */
  private static final Pattern INCLUDE =
      Pattern.compile("(?ims)^[ \\t]*+\\[include(?:if\\s++\"[^\\n]*?\")?].*?(?=^[ \\t]*+\\[|\\z)");

  private final Repo repo;
  private final Repository git;
  private Config read = new Config();

  private GitConfig(Repo repo) {
    this.repo = repo;
    this.git = repo.git();
  }

  /** Later files win, as later lines do. */
  static Config of(Repo repo) {
    var config = new GitConfig(repo);
    ReadOnlyGit.userConfigs().forEach(file -> config.add(file, 0));
    config.add(repo.commonFolder().resolve("config"), 0);
    if (config.read.getBoolean("extensions", "worktreeConfig", false)) {
      config.add(config.git.getDirectory().toPath().resolve("config.worktree"), 0);
    }
    return config.read;
  }

  private void add(Path file, int depth) {
    try {
      if (depth > DEEPEST || !Files.isRegularFile(file)) {
        return;
      }
      String text = Decoded.of(Files.readAllBytes(file)).content();
      int reached = 0;
      for (Matcher include = INCLUDE.matcher(text); include.find(); reached = include.end()) {
        addText(text.substring(reached, include.start()));
        follow(include.group(), requireNonNull(file.getParent()), depth);
      }
      addText(text.substring(reached));
    } catch (IOException | ConfigInvalidException | InvalidPathException e) {
      Log.warn("cannot read " + file + ": " + Failure.reason(e));
    }
  }

  private void addText(String text) throws ConfigInvalidException {
    read = new Config(read);
    read.fromText(text);
  }

  private void follow(String section, Path folder, int depth) throws ConfigInvalidException {
    var include = new Config();
    include.fromText(section);
    Stream.concat(
            Stream.of(include.getStringList("include", null, "path")),
            include.getSubsections("includeIf").stream()
                .filter(condition -> holds(condition, folder))
                .flatMap(
                    condition -> Stream.of(include.getStringList("includeIf", condition, "path"))))
        .forEach(path -> add(UserFolders.resolve(folder, path), depth + 1));
  }

  /** See "Conditional includes" in git-config(1). An unknown condition is false. */
  private boolean holds(String condition, Path folder) {
    String[] parts = condition.split("(?<!^hasconfig):", 2);
    String pattern = parts[parts.length - 1].replaceFirst("/$", "/**");
    return switch (parts[0]) {
      case "gitdir" -> gitFolders().anyMatch(own -> matches(placed(pattern, folder), own));
      case "gitdir/i" ->
          gitFolders().anyMatch(own -> matches(lower(placed(pattern, folder)), lower(own)));
      case "onbranch" -> repo.branch().filter(branch -> matches(pattern, branch)).isPresent();
      case "hasconfig:remote.*.url" -> remoteUrls().anyMatch(url -> matches(parts[1], url));
      default -> false;
    };
  }

  /** Git also tries the path by which the shell reached the work tree, through any links. */
  private Stream<String> gitFolders() {
    Path own = git.getDirectory().toPath().normalize();
    Optional<Path> asTyped =
        UserFolders.fromEnvironment("PWD").flatMap(Repo::topAbove).map(top -> top.resolve(".git"));
    return Stream.concat(
            Stream.of(own, real(own)),
            asTyped.filter(typed -> real(typed).equals(real(own))).stream())
        .map(PathText::of);
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path;
    }
  }

  private static String placed(String pattern, Path folder) {
    if (pattern.startsWith("~/") || pattern.startsWith("./")) {
      return PathText.of(real(pattern.startsWith("~") ? UserFolders.home() : folder))
          + pattern.substring(1);
    }
    return pattern.matches("(?:[A-Za-z]:)?/.*") ? pattern : "**/" + pattern;
  }

  private Stream<String> remoteUrls() {
    Config own = git.getConfig();
    return own.getSubsections("remote").stream()
        .flatMap(remote -> Stream.of(own.getStringList("remote", remote, "url")));
  }

  /** An ignore rule that starts with a slash is the same kind of pattern. */
  private static boolean matches(String pattern, String text) {
    return new FastIgnoreRule("/" + steps(pattern)).isMatch(steps(text), false, true);
  }

  private static String steps(String text) {
    return text.replaceFirst("^/", "").replace("//", "/");
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
