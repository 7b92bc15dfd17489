package dev.memls.platform;

import java.nio.file.Path;
import java.util.Optional;

/** Where memls keeps what belongs to the user and not to a project. */
public final class UserFolders {
  private UserFolders() {}

  public static Path home() {
    return fromEnvironment("HOME").orElseGet(() -> Path.of(System.getProperty("user.home")));
  }

  /** A path from a setting, which may start with {@code ~/}, and else counts from {@code base}. */
  public static Path resolve(Path base, String path) {
    return path.startsWith("~/") ? home().resolve(path.substring(2)) : base.resolve(path);
  }

  /** Everything here can be deleted and is made again. */
  public static Path cache() {
    return folder("XDG_CACHE_HOME", "LOCALAPPDATA", ".cache");
  }

  /** Where the scopes of memory lie that belong to no project. */
  public static Path data() {
    return Optional.ofNullable(System.getenv("MEMLS_HOME"))
        .filter(home -> !home.isEmpty())
        .map(home -> Path.of(home).toAbsolutePath())
        .orElseGet(() -> folder("XDG_DATA_HOME", "APPDATA", ".local/share"));
  }

  public static Path config() {
    return folder("XDG_CONFIG_HOME", "APPDATA", ".config");
  }

  private static Path folder(String xdgVariable, String windowsVariable, String belowHome) {
    return fromEnvironment(xdgVariable)
        .or(() -> fromEnvironment(windowsVariable))
        .orElseGet(() -> home().resolve(belowHome))
        .resolve("memls");
  }

  /** The XDG specification has a relative path in its variables ignored. */
  public static Optional<Path> fromEnvironment(String variable) {
    return Optional.ofNullable(System.getenv(variable)).map(Path::of).filter(Path::isAbsolute);
  }
}
