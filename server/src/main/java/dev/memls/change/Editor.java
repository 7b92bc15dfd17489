package dev.memls.change;

import dev.memls.project.Buffer;

/** The editor, if there is one, that holds some of a project's files open. */
public interface Editor {
  /** No editor, or one that cannot be asked to edit. */
  Editor NONE = (change, buffer) -> Outcome.UNSUPPORTED;

  /** What became of a request to edit. */
  enum Outcome {
    APPLIED,
    DECLINED,
    UNSUPPORTED
  }

  /** Asks the editor to make the change in this version of its buffer. */
  Outcome apply(FileChange change, Buffer buffer);
}
