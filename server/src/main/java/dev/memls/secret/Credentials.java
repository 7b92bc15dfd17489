package dev.memls.secret;

import java.util.List;
import java.util.Locale;

/** Secrets that have no shape of their own, found by what stands before them. */
final class Credentials {
  private static final List<String> CUES =
      List.of(
          "pass",
          "pwd",
          "secret",
          "token",
          "key",
          "://",
          "bearer",
          "authorization",
          "cookie",
          "cred",
          "login");

  private static final List<String> COMMAND_CUES =
      List.of(
          " -p",
          " -u",
          " -a",
          " -w",
          " -k",
          " -b",
          " -c",
          " -s",
          " -d",
          " --user",
          " --auth",
          " --proxy",
          "sqlplus",
          "pdp ",
          "rabbitmqctl");

  private static final List<String> PIPE_CUES =
      List.of("echo ", "printf ", "yes ", "write-output ");

  private Credentials() {}

  /**
   * The patterns are in classes of their own, so that they are compiled only for text that has a
   * cue.
   */
  static void find(String text, List<Secret> found) {
    String lower = text.toLowerCase(Locale.ROOT);
    if (hasAny(lower, COMMAND_CUES)) {
      ArgumentSecrets.find(text, found);
    }
    if (lower.contains("<<") || (lower.contains("|") && hasAny(lower, PIPE_CUES))) {
      PipedSecrets.find(text, found);
    }
    if (hasAny(lower, CUES)) {
      PlacedSecrets.find(text, found);
      NamedSecrets.find(text, found);
      TableSecrets.find(text, found);
    }
  }

  private static boolean hasAny(String text, List<String> cues) {
    for (String cue : cues) {
      if (text.contains(cue)) {
        return true;
      }
    }
    return false;
  }
}
