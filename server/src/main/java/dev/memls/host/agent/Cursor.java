package dev.memls.host.agent;

import static dev.memls.host.layout.FileKind.COMMAND;
import static dev.memls.host.layout.FileKind.RULE;
import static dev.memls.host.layout.FileKind.SKILL;
import static dev.memls.host.layout.FileKind.SUBAGENT;
import static dev.memls.host.layout.Folder.SKILL_DESCRIPTION;
import static dev.memls.host.layout.Folder.SKILL_NAME;

import dev.memls.host.Host;
import dev.memls.host.Loading;
import dev.memls.host.layout.Folder;
import dev.memls.host.layout.Key;
import dev.memls.host.layout.Trigger;
import dev.memls.host.layout.When;
import dev.memls.memory.FrontMatter;
import java.util.List;
import java.util.Optional;

/** Cursor's editor and command line. */
public final class Cursor extends Host {
  static final Folder RULES =
      Folder.of(
              RULE,
              ".cursor/rules",
              Key.of("description", "What the rule is about. The model picks it by this."),
              Key.of("globs", "Globs of the files that the rule is for, with commas between them.")
                  .mistakenAs("paths", "applyTo", "glob"),
              Key.flag("alwaysApply", "Whether it always loads, whatever the other keys say."))
          .endingIn(".mdc");
  private static final Folder SKILLS =
      Folder.of(
              SKILL,
              ".cursor/skills",
              SKILL_NAME,
              SKILL_DESCRIPTION,
              Key.of("paths", "Globs of the files for which it is offered."),
              Key.flag("disable-model-invocation", "Whether only the user can start it."))
          .deep(Folder.ANY_DEPTH);
  private static final Folder SUBAGENTS =
      Folder.of(
          SUBAGENT,
          ".cursor/agents",
          Key.of("name", "The subagent's id. The default is the file's name."),
          Key.of("description", "When to hand work to it."),
          Key.of("model", "The model to use, or inherit."),
          Key.flag("readonly", "Whether it cannot write."),
          Key.flag("is_background", "Whether it runs in the background."));
  private static final Folder COMMANDS = Folder.of(COMMAND, ".cursor/commands");

  public Cursor() {
    super("cursor", "Cursor", List.of(".cursorrules"), RULES, SKILLS, SUBAGENTS, COMMANDS);
  }

  @Override
  public Optional<String> scopeHeader(List<String> globs) {
    return Optional.of("globs: " + String.join(",", globs) + "\nalwaysApply: false");
  }

  @Override
  protected void load(Loading into) {
    into.add("", ".cursorrules", "CLAUDE.md");
    for (String folder : into.folders()) {
      into.add(folder, "AGENTS.md");
      into.add(folder, RULES);
    }
    into.folders().forEach(folder -> into.add(folder, SKILLS, SKILLS.at(".agents/skills")));
    into.add(
        "",
        SKILLS.at(".claude/skills"),
        SKILLS.at(".codex/skills"),
        SUBAGENTS,
        SUBAGENTS.at(".claude/agents"),
        COMMANDS);
  }

  @Override
  protected Trigger ruleTrigger(FrontMatter header) {
    return triggerOf(header);
  }

  static Trigger triggerOf(FrontMatter header) {
    return header.isTrue("alwaysApply")
        ? Trigger.of(When.ALWAYS)
        : Trigger.byGlobs(header, "globs").orElseGet(() -> Trigger.byDescription(header));
  }
}
