package dev.memls.project;

import dev.memls.platform.UserFolders;
import dev.memls.text.Sha256;
import java.nio.file.Path;

/** Where one project's share of the user's cache lies. */
public final class ProjectCache {
  private ProjectCache() {}

  /** The file or folder for a {@code purpose}, such as "pins". */
  public static Path of(Path root, String purpose) {
    return UserFolders.cache()
        .resolve(purpose)
        .resolve(Sha256.of(root.toString()).substring(0, 16));
  }
}
