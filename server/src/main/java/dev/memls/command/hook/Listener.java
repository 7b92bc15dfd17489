package dev.memls.command.hook;

import static java.util.Objects.requireNonNullElse;

import dev.memls.command.hook.SessionLog.Note;
import dev.memls.host.hook.SearchPath;
import dev.memls.project.Project;
import dev.memls.text.PathText;
import dev.memls.text.ShellLine;
import java.io.File;
import java.nio.file.Path;
import java.util.List;

/** The model that an event comes from: what it has been told, and how it names things. */
public final class Listener {
  final SessionLog log;
  private final Project project;
  private final Path folder;

  Listener(SessionLog log, Project project, Path folder) {
    this.log = log;
    this.project = project;
    this.folder = folder;
  }

  boolean knows(String key) {
    return log.has(Note.TOLD, key);
  }

  /** A path of the project from the model's working folder. */
  String place(String path) {
    String from = project.pathOf(folder);
    return PathText.leavesRoot(path)
        ? path
        : PathText.leavesRoot(from)
            ? PathText.of(project.root().resolve(path))
            : PathText.relative(from, path);
  }

  /** The word that starts memls in the model's shell, which lacks the hook's last two folders. */
  static String memls() {
    List<String> folders =
        List.of(requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1));
    int own =
        folders.get(folders.size() - 1).endsWith(SearchPath.LINKS)
            ? folders.size() - 2
            : folders.size();
    for (int i = 0; i < folders.size(); i++) {
      var launcher = new File(folders.get(i), "memls");
      if (launcher.canExecute() && launcher.isFile()) {
        return i < own ? "memls" : ShellLine.quote(launcher.getAbsolutePath());
      }
    }
    return "memls";
  }
}
