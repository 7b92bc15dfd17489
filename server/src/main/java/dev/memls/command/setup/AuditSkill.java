package dev.memls.command.setup;

import dev.memls.platform.BundledFiles;

/** The text that has an agent audit the memory. */
public final class AuditSkill {
  private static final String FILE = "/skills/memls-audit/SKILL.md";

  private AuditSkill() {}

  public static String text() {
    return BundledFiles.text(AuditSkill.class, "SKILL.md");
  }

  /** Without its front matter. */
  public static String prompt() {
    return text().split("---\n\n", 2)[1];
  }

  /** All but Claude Code read one shared folder. */
  static String pathFor(String host) {
    return (host.equals("claude") ? ".claude" : ".agents") + FILE;
  }
}
