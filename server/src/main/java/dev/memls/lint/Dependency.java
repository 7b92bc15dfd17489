package dev.memls.lint;

import dev.memls.memory.MemoryFile;
import dev.memls.text.Span;
import dev.memls.verdict.Verdict;

/** Something outside its own entry whose change can bring a finding about. */
public sealed interface Dependency {
  /** Which files the project has. */
  Dependency FILE_LIST = new OnFileList();

  /** A file, or anything in a folder. The empty path is the whole project. */
  record OnPath(String path) implements Dependency {}

  /** Some lines of a memory file. */
  record OnLines(MemoryFile file, Span span) implements Dependency {}

  /** The code that a citation or a claim rests on. */
  record OnVerdict(Verdict verdict) implements Dependency {}

  /** See {@link #FILE_LIST}. */
  record OnFileList() implements Dependency {}
}
