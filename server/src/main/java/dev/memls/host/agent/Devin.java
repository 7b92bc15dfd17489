package dev.memls.host.agent;

import static dev.memls.host.layout.FileKind.SKILL;
import static dev.memls.host.layout.FileKind.SUBAGENT;
import static dev.memls.host.layout.Folder.SKILL_DESCRIPTION;
import static dev.memls.host.layout.Folder.SKILL_NAME;

import dev.memls.host.Host;
import dev.memls.host.Loading;
import dev.memls.host.ProjectFiles;
import dev.memls.host.layout.Budget;
import dev.memls.host.layout.Fault;
import dev.memls.host.layout.FileKind;
import dev.memls.host.layout.Folder;
import dev.memls.host.layout.Key;
import dev.memls.host.layout.Trigger;
import dev.memls.host.layout.When;
import dev.memls.memory.FrontMatter;
import dev.memls.memory.MemoryFile;
import java.util.List;
import java.util.Optional;

/** Cognition's Devin, on the command line and in the cloud. */
public final class Devin extends Host {
  private static final String GLOBAL = ".devin/global_rules.md";
  private static final String OLD_GLOBAL = ".windsurf/global_rules.md";

  /** How much of each AGENTS.md the cloud agent starts with. */
  private static final int FILE_BYTES = 16 * 1024;

  private static final Folder RULES = Windsurf.RULES.at(".devin/rules");
  private static final Folder SKILLS =
      Folder.of(
          SKILL,
          ".devin/skills",
          SKILL_NAME,
          SKILL_DESCRIPTION,
          Key.of("argument-hint", "What to type after its name."),
          Key.of("model", "The model to use."),
          Key.flag("subagent", "Whether it runs as a subagent."),
          Key.of("allowed-tools", "The tools that it has."),
          Key.of("triggers", "Who can start it: a list of user and model."));
  private static final Folder SUBAGENTS = Folder.of(SUBAGENT, ".devin/agents");

  private static final Folder WORKFLOWS = Windsurf.WORKFLOWS.at(".devin/workflows");

  public Devin() {
    super("devin", "Devin", List.of(GLOBAL, OLD_GLOBAL), RULES, SKILLS, SUBAGENTS, WORKFLOWS);
  }

  @Override
  public Optional<String> scopeHeader(List<String> globs) {
    return Optional.of(Windsurf.headerFor(globs));
  }

  @Override
  protected void load(Loading into) {
    into.firstOf("", names()).ifPresent(name -> into.add("", name));
    for (String folder : into.folders()) {
      into.add(
          folder,
          "AGENTS.md",
          file -> Budget.ofBytes(file.text(), 0, FILE_BYTES, "Devin in the cloud", ""));
      into.add(folder, "AGENTS.local.md", "AGENT.md", "CLAUDE.md", ".windsurfrules");
      into.add(folder, RULES, Windsurf.RULES, Cursor.RULES);
    }
    into.add(
        "",
        SKILLS,
        SKILLS.at(".windsurf/skills"),
        SKILLS.at(".agents/skills"),
        SUBAGENTS,
        WORKFLOWS);
  }

  @Override
  protected Trigger offerTrigger(FileKind kind, FrontMatter header) {
    return header.has("triggers") && !header.text("triggers").contains("model")
        ? Trigger.of(When.MANUAL)
        : super.offerTrigger(kind, header);
  }

  /** It reads Windsurf's keys, and else Cursor's. */
  @Override
  protected Trigger ruleTrigger(FrontMatter header) {
    return header.has("trigger") ? Windsurf.triggerOf(header) : Cursor.triggerOf(header);
  }

  @Override
  public Optional<Fault> shadowing(String path, MemoryFile file, ProjectFiles files) {
    return files
        .read(GLOBAL)
        .filter(other -> path.equals(OLD_GLOBAL) && !other.path().equals(file.path()))
        .map(other -> shadowed(file, GLOBAL));
  }
}
