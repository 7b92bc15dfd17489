package dev.memls.command.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.memls.change.SettingsWriter;
import dev.memls.host.hook.SearchPath;
import dev.memls.platform.BundledFiles;
import dev.memls.platform.Failure;
import dev.memls.platform.Log;
import dev.memls.platform.UserFolders;
import dev.memls.project.Disk;
import dev.memls.text.ShellLine;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Lets hooks find a memls that is not on the PATH, with no path of this machine in a shared file.
 * It is a script where {@link SearchPath} looks, which starts that memls.
 */
public final class Launcher {
  /** By its name alone, and through the script. */
  public static final List<List<String>> SERVER_COMMANDS =
      List.of(
          List.of("memls", "mcp"),
          List.of("sh", "-c", SearchPath.FROM_WORKING_FOLDER + "; exec memls mcp"));

  private static final Pattern SCRIPT =
      Pattern.compile("(?s)#!/bin/sh\n(?:exec sh |launcher=)'(.*?)'(?: \"\\$@\"\n|\n.*)");

  private Launcher() {}

  private static Path file() {
    return UserFolders.home().resolve(SearchPath.LINKS + "/memls");
  }

  /** The script that started this process. */
  private static Optional<String> running() {
    return Optional.ofNullable(System.getenv("MEMLS_LAUNCHER"));
  }

  /** The same, unless memls can be found by its name. npx puts its own folders on the PATH. */
  private static Optional<String> hidden() {
    boolean onPath =
        Stream.of(requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1))
            .anyMatch(
                folder ->
                    !folder.contains("node_modules")
                        && Stream.of("memls", "memls.cmd")
                            .anyMatch(
                                name ->
                                    new File(folder, name).isAbsolute()
                                        && new File(folder, name).isFile()));
    return running().filter(launcher -> !onPath);
  }

  /** Writes the script if it is needed, and says so. A link of the user's own stays. */
  static Optional<String> link(SettingsWriter files) {
    return hidden()
        .filter(launcher -> !Files.isSymbolicLink(file()))
        .map(
            launcher -> {
              files.putScript(file(), script(launcher));
              return "memls is not on your PATH, so hooks reach it through "
                  + file()
                  + ". Put that folder on the PATH, and agents can run the commands that hooks suggest.";
            });
  }

  /**
   * Points the script at this memls if the one that it starts is gone, as after an update of the
   * extension or a cleaning of npx's cache, and brings it to today's form.
   */
  public static void mend() {
    try {
      if (!Files.isRegularFile(file(), LinkOption.NOFOLLOW_LINKS)) {
        return;
      }
      Matcher old = SCRIPT.matcher(Files.readString(file()));
      if (old.matches()) {
        String named = old.group(1).replace("'\\''", "'");
        String mended = script(new File(named).isFile() ? named : running().orElse(named));
        if (!mended.equals(old.group())) {
          SettingsWriter.replace(file(), mended.getBytes(UTF_8), true);
        }
      }
    } catch (IOException e) {
      Log.warn("cannot mend " + file() + ": " + Failure.reason(e));
    }
  }

  private static String script(String launcher) {
    return "#!/bin/sh\nlauncher="
        + ShellLine.quote(launcher)
        + """

        [ ! -f "$launcher" ] || exec sh "$launcher" "$@"
        echo "memls: $launcher is gone. Start memls once, here or in your editor, and it mends $0." >&2
        """
        + BundledFiles.text(Launcher.class, "/cannot-start.sh");
  }

  /** By its name alone where that will do, since that needs no POSIX shell. */
  static List<String> serverCommand(Disk disk) {
    return SERVER_COMMANDS.get(
        hidden().isEmpty() && !disk.exists("node_modules/.bin/memls") ? 0 : 1);
  }
}
