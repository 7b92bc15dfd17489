package dev.memls.platform;

/**
 * The bounds past which memls says so instead of working on. docs/limits.md lists those that a user
 * would act on.
 */
public final class Limits {
  /** Bytes in a memory file. */
  public static final int MEMORY_FILE_BYTES = 8 << 20;

  /** Lines in a memory file. */
  public static final int MEMORY_FILE_LINES = 200_000;

  /** Bytes in a changeset or a file to import. */
  public static final int INPUT_BYTES = 16 << 20;

  /** Characters in one entry, paragraph, table or code block of a memory file. */
  public static final int BLOCK_CHARS = 64 << 10;

  /** Citations, and also spans of code, in one entry or paragraph. */
  public static final int CITATIONS_PER_ENTRY = 500;

  /** The versions of manifests in which former dependencies are looked for. */
  public static final int MANIFEST_VERSIONS = 400;

  /** The commits, newest first, in which the copies of a text are compared. */
  public static final int COPY_VERSIONS = 300;

  /** Lines in a file that is unified or split. */
  public static final int SHORTENED_LINES = 20_000;

  /** The files of one glob for which a split makes sure that no agent loses a passage. */
  public static final int SPLIT_EXAMPLES = 50;

  /** The pairs of old and new passages at one place of a copy that are compared by their words. */
  public static final int REWORDING_PAIRS = 250_000;

  /** The unverified passages of one file that an editor's queue lists at a time. */
  public static final int QUEUED_PASSAGES = 100;

  /** The words of a passage by which its code is guessed. */
  public static final int GUESSED_WORDS = 40;

  /** Changed files that are read for the passages that they bear on. */
  public static final int CHANGED_FILES = 200;

  /** The items of one list that is held against the code. */
  public static final int LISTED_NAMES = 500;

  /** Levels of nested lists, quotes and emphasis that are read as structure. */
  public static final int MARKDOWN_DEPTH = 64;

  /** Bytes in a cited file. */
  public static final int SOURCE_FILE_BYTES = 2 << 20;

  /** Files searched for code that left its file, or for a symbol. */
  public static final int SEARCHED_FILES = 20_000;

  /** Commits walked, newest first. */
  public static final int HISTORY_COMMITS = 20_000;

  /** Folders listed in a project without git, whose root may be a whole home folder. */
  public static final int FOLDERS_WITHOUT_GIT = 10_000;

  /** Folders watched for changes on disk. */
  public static final int WATCHED_FOLDERS = 4_000;

  /** Levels of nesting in JSON and YAML. */
  public static final int DATA_DEPTH = 64;

  /** Levels of a syntax tree that are compared as structure. Deeper ones are compared as text. */
  public static final int SYNTAX_DEPTH = 200;

  private Limits() {}

  public static String size(int bytes) {
    return bytes >= 1 << 20 ? (bytes >> 20) + " MiB" : (bytes >> 10) + " KiB";
  }
}
