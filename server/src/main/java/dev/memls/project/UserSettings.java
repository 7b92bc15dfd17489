package dev.memls.project;

import dev.memls.platform.Failure;
import dev.memls.platform.Json;
import dev.memls.platform.Limits;
import dev.memls.platform.Log;
import dev.memls.platform.UserFolders;
import java.nio.file.Path;
import java.util.List;

/**
 * What only the user may switch on, in {@code settings.json} of their own configuration folder. A
 * project's settings can never make memls read outside the project.
 *
 * @param claudeMemory whether Claude Code's notes on a project, in the user's home, count as its
 *     memory
 * @param federated folders of memory to read and never write, such as a clone of a team's
 */
public record UserSettings(boolean claudeMemory, List<String> federated) {
  private static final UserSettings DEFAULTS = new UserSettings(false, List.of());

  public static UserSettings read() {
    Path file = UserFolders.config().resolve("settings.json");
    try {
      return Content.read(file, Limits.SOURCE_FILE_BYTES)
          .text()
          .map(json -> Json.read(json, UserSettings.class, file.toString()))
          .orElse(DEFAULTS);
    } catch (Failure e) {
      Log.warn(e.getMessage());
      return DEFAULTS;
    }
  }
}
