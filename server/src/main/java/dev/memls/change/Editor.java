package dev.memls.change;

import dev.memls.project.Buffer;
import java.nio.file.Path;
import java.util.List;

/** The editor, if there is one, that holds some of a project's files open. */
public interface Editor {
  /** No editor at all. */
  Editor NONE =
      new Editor() {
        @Override
        public boolean takesEdits(Path file) {
          return false;
        }

        @Override
        public boolean apply(FileChange change, Buffer buffer) {
          return false;
        }

        @Override
        public boolean hasUnsavedEdits(Path file) {
          return false;
        }
      };

  /** Whether it can be asked to edit, and has just one buffer for this file. */
  boolean takesEdits(Path file);

  /** Asks it to make the change in this version of its buffer, and tells whether it did. */
  boolean apply(FileChange change, Buffer buffer);

  /** Tells it what a command has changed, apart from archives. */
  default void landed(List<FileChange> files) {}

  /** Whether it has unsaved edits to this file, under any name and in any project. */
  boolean hasUnsavedEdits(Path file);
}
