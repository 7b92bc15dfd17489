package dev.memls.platform;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Trouble that memls works around. It goes to stderr, since stdout carries results or protocol. */
public final class Log {
  private static final Set<String> SAID = ConcurrentHashMap.newKeySet();

  private Log() {}

  /** Says it once: a server meets the same trouble on every keystroke. */
  public static void warn(String message) {
    if (SAID.add(message)) {
      System.err.println("memls: " + message);
    }
  }

  /** Reports a fault in memls itself. Its message is left out, since it may quote a secret. */
  public static void bug(String doing, Throwable fault) {
    String frames =
        Arrays.stream(fault.getStackTrace())
            .limit(8)
            .map(frame -> "\n    " + frame)
            .collect(joining());
    warn("internal error while " + doing + ": " + fault.getClass().getName() + frames);
  }
}
