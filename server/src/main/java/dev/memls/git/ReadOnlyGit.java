package dev.memls.git;

import dev.memls.memo.Lazy;
import dev.memls.platform.UserFolders;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.ConfigConstants;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;
import org.jspecify.annotations.Nullable;

/**
 * Keeps JGit to reading. Left alone it spawns {@code git} to find the system's configuration,
 * spends seconds probing the file system's clock inside {@code .git}, and saves the result in the
 * user's home.
 */
final class ReadOnlyGit extends SystemReader.Delegate {
  private static final Lazy<SystemReader> INSTALLED =
      new Lazy<>(
          () -> {
            SystemReader.setInstance(new ReadOnlyGit(SystemReader.getInstance()));
            return SystemReader.getInstance();
          });

  private ReadOnlyGit(SystemReader standard) {
    super(standard);
  }

  static void install() {
    INSTALLED.get();
  }

  static Path userFolder() {
    return UserFolders.fromEnvironment("XDG_CONFIG_HOME")
        .orElseGet(() -> UserFolders.home().resolve(".config"))
        .resolve("git");
  }

  /** The settings that hold in every repository, weakest first. */
  static List<Path> userConfigs() {
    Stream<Path> system =
        System.getenv("GIT_CONFIG_NOSYSTEM") == null ? Stream.of(systemConfig()) : Stream.empty();
    Stream<Path> user =
        System.getenv("GIT_CONFIG_GLOBAL") == null
            ? Stream.of(userFolder().resolve("config"), globalConfig())
            : Stream.of(globalConfig());
    return Stream.concat(system, user).toList();
  }

  private static Path systemConfig() {
    return UserFolders.fromEnvironment("GIT_CONFIG_SYSTEM").orElse(Path.of("/etc/gitconfig"));
  }

  private static Path globalConfig() {
    return UserFolders.fromEnvironment("GIT_CONFIG_GLOBAL")
        .orElseGet(() -> UserFolders.home().resolve(".gitconfig"));
  }

  @Override
  public FileBasedConfig openSystemConfig(@Nullable Config parent, FS fs) {
    return new ReadOnly(parent, systemConfig(), fs);
  }

  /** The file under XDG stands in JGit's own place, which is also below the user's. */
  @Override
  public FileBasedConfig openJGitConfig(@Nullable Config parent, FS fs) {
    return new ReadOnly(parent, userFolder().resolve("config"), fs);
  }

  @Override
  public FileBasedConfig openUserConfig(@Nullable Config parent, FS fs) {
    return new ReadOnly(parent, globalConfig(), fs);
  }

  private static final class ReadOnly extends FileBasedConfig {
    ReadOnly(@Nullable Config parent, Path file, FS fs) {
      super(parent, file.toFile(), fs);
    }

    @Override
    public @Nullable String getString(String section, @Nullable String subsection, String name) {
      return section.equals(ConfigConstants.CONFIG_FILESYSTEM_SECTION)
          ? "10 milliseconds"
          : super.getString(section, subsection, name);
    }

    @Override
    public void save() {
      // Nothing that JGit learns is worth a write to the user's configuration.
    }
  }
}
