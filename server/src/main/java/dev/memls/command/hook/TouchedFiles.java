package dev.memls.command.hook;

import dev.memls.command.hook.SessionLog.Note;
import dev.memls.host.hook.HookEvent;
import dev.memls.project.Project;
import dev.memls.project.Roots;
import dev.memls.text.PathText;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the files that a tool read or changed and that memory may speak of. It parses nothing. */
record TouchedFiles(Project project, SessionLog log, Listener listener, HookEvent event) {
  List<Moment> in(Path folder) {
    var moments = new LinkedHashSet<Moment>();
    for (String given : event.paths()) {
      PathText.resolve(folder, given)
          .map(project::pathOf)
          .filter(this::belongs)
          .flatMap(this::moment)
          .ifPresent(moments::add);
    }
    if (event.kind() == HookEvent.Kind.SHELL) {
      log.all(Note.MEMORY).stream()
          .filter(this::hasChanged)
          .forEach(path -> moments.add(new Moment(Moment.Kind.EDIT, path)));
    }
    List<String> memory = log.all(Note.MEMORY);
    return moments.stream()
        .filter(
            moment ->
                log.all(Note.SURVEYED).isEmpty()
                    || QuickLook.mayMatter(project.root(), memory, moment, event.input()))
        .toList();
  }

  /** Claude Code's notes on a project lie outside it. */
  private boolean belongs(String path) {
    return PathText.leavesRoot(path)
        ? event.kind() != HookEvent.Kind.READ
            && PathText.isMarkdown(path)
            && Roots.hasNote(project.root(), Path.of(path))
        : !path.isEmpty();
  }

  private Optional<Moment> moment(String path) {
    File file = project.root().resolve(path).toFile();
    if (event.kind() == HookEvent.Kind.READ) {
      // Any further argument asks for a part of the file.
      if (event.input().isEmpty() && log.has(Note.MEMORY, path)) {
        LoadedMemory.noteRead(listener, path);
      }
      return Optional.of(new Moment(Moment.Kind.READ, path));
    }
    boolean changed = hasChanged(path);
    if (event.kind() == HookEvent.Kind.EDIT || changed || (!file.exists() && mayRemove())) {
      return Optional.of(new Moment(Moment.Kind.EDIT, path));
    }
    return Optional.of(new Moment(Moment.Kind.READ, path)).filter(read -> file.isFile());
  }

  private boolean mayRemove() {
    return Stream.of(event.input().split("\\W++", -1))
        .anyMatch(word -> word.equals("mv") || word.equals("rm"));
  }

  /** Since the session began, and since this was last asked. */
  private boolean hasChanged(String path) {
    File file = project.root().resolve(path).toFile();
    String stamp = file.lastModified() + "-" + file.length() + " " + path;
    if (!file.isFile()
        || file.lastModified() <= log.began().toEpochMilli()
        || listener.log.has(Note.LOOKED, stamp)) {
      return false;
    }
    listener.log.add(Note.LOOKED, stamp);
    return true;
  }
}
