package dev.memls.host.hook;

/**
 * The shell text by which an agent's settings find memls without naming a path of one machine: on
 * the PATH, in the nearest {@code node_modules}, or where setup links it.
 */
public final class SearchPath {
  /** From the user's home. */
  public static final String LINKS = ".local/share/memls/bin";

  /** For git, which runs hooks in the root. Version 1 of the agents' settings has it too. */
  public static final String FROM_ROOT = "PATH=\"$PATH:node_modules/.bin:$HOME/" + LINKS + "\"";

  public static final String FROM_WORKING_FOLDER = after("");

  private SearchPath() {}

  /** Looks upward from the folder that an environment variable names. */
  static String from(String variable) {
    return after("cd \"$" + variable + "\" 2>/dev/null; ");
  }

  /** It reads no variable of its own, since Gemini CLI would fill that in beforehand. */
  private static String after(String start) {
    return "PATH=\"$PATH:$("
        + start
        + "for up in 1 2 3 4 5 6 7 8; do [ -x node_modules/.bin/memls ] || cd ..; done; pwd)"
        + "/node_modules/.bin:$HOME/"
        + LINKS
        + "\"";
  }
}
