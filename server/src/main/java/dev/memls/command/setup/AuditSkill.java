package dev.memls.command.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The text that has an agent audit the memory. */
public final class AuditSkill {
  private static final String FILE = "/skills/memls-audit/SKILL.md";

  private AuditSkill() {}

  private static String text() {
    try (InputStream bundled = requireNonNull(AuditSkill.class.getResourceAsStream("SKILL.md"))) {
      return new String(bundled.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Without its front matter. */
  public static String prompt() {
    return text().split("---\n\n", 2)[1];
  }

  /** All but Claude Code read one shared folder. */
  static String pathFor(String host) {
    return (host.equals("claude") ? ".claude" : ".agents") + FILE;
  }

  /** A skill that the user has changed stays as it is, both ways. */
  static Rewriter.Rewrite rewrite(boolean first) {
    return new Rewriter.Rewrite(
        there -> there.isEmpty() ? text() : there,
        there -> there.replace("\r\n", "\n").equals(text()) ? "" : there,
        first);
  }
}
