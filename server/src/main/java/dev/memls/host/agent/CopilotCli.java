package dev.memls.host.agent;

import static dev.memls.host.agent.CopilotInVsCode.FILE;
import static dev.memls.host.agent.CopilotInVsCode.RULES;
import static dev.memls.host.layout.FileKind.SKILL;
import static dev.memls.host.layout.FileKind.SUBAGENT;
import static dev.memls.host.layout.Folder.SKILL_DESCRIPTION;
import static dev.memls.host.layout.Folder.SKILL_NAME;

import dev.memls.host.Host;
import dev.memls.host.Loading;
import dev.memls.host.layout.Fault;
import dev.memls.host.layout.FileKind;
import dev.memls.host.layout.Folder;
import dev.memls.host.layout.ImportSyntax;
import dev.memls.host.layout.Key;
import dev.memls.host.layout.Place;
import dev.memls.host.layout.Trigger;
import dev.memls.host.layout.When;
import dev.memls.host.layout.YamlDemand;
import dev.memls.memory.FrontMatter;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Yaml;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * GitHub Copilot's command line. It shares its folders with Copilot in VS Code, and little else.
 */
public final class CopilotCli extends Host {
  private static final ImportSyntax IMPORTS =
      ImportSyntax.of(8, ".*[^\\w*]|.+\\*\\*|", "[.,:;!?)\\]\"']*+|'s");
  private static final int DESCRIPTION_CHARS = 1024;
  private static final Set<String> EVERYTHING = Set.of("*", "**", "**/*");

  private static final Folder SKILLS =
      Folder.of(SKILL, ".github/skills", SKILL_NAME, SKILL_DESCRIPTION).deep(Folder.ANY_DEPTH);
  private static final Folder AGENTS =
      Folder.of(
          SUBAGENT, ".github/agents", Key.of("description", "What the agent is for.").required());

  public CopilotCli() {
    super("copilot", "Copilot CLI", List.of(FILE), RULES, SKILLS, AGENTS);
  }

  @Override
  public List<String> signs() {
    return CopilotInVsCode.SIGNS;
  }

  @Override
  public Optional<String> scopeHeader(List<String> globs) {
    return Optional.of("applyTo: " + Yaml.quote(String.join(",", globs)));
  }

  @Override
  protected void load(Loading into) {
    for (String folder : into.folders()) {
      into.add(folder, FILE, "AGENTS.md", "CLAUDE.md", "GEMINI.md");
      if (into.laterFolders().contains(folder)) {
        into.add(folder, ".claude/CLAUDE.md");
      }
      into.add(folder, RULES, ClaudeCode.RULES);
    }
    var texts = new HashSet<String>();
    into.drop(
        load -> load.when().isAutomatic() && !texts.add(load.file().text().content()),
        "Copilot CLI has the same text from another file.");
    into.drop(
        load -> load.file().header().text("excludeAgent").contains("coding-agent"),
        "Its `excludeAgent` leaves out Copilot CLI.");
    for (String folder : into.foldersAtStart()) {
      into.add(
          folder,
          SKILLS,
          SKILLS.at(".agents/skills"),
          SKILLS.at(".claude/skills"),
          AGENTS,
          AGENTS.at(".claude/agents"));
    }
  }

  @Override
  public ImportSyntax imports() {
    return IMPORTS;
  }

  @Override
  public boolean followsImportsOf(String path) {
    return Stream.of(FILE, "AGENTS.md", "CLAUDE.md").anyMatch(path::endsWith);
  }

  /** A rule without globs always loads. */
  @Override
  protected Trigger ruleTrigger(FrontMatter header) {
    return Trigger.byGlobs(header, "applyTo")
        .or(() -> Trigger.byGlobs(header, "paths").filter(globs -> header.fault().isEmpty()))
        .filter(trigger -> trigger.globs().size() > 1 || !EVERYTHING.containsAll(trigger.globs()))
        .orElse(Trigger.of(When.ALWAYS));
  }

  @Override
  protected YamlDemand demand(FileKind kind) {
    return kind == FileKind.RULE ? YamlDemand.NONE : YamlDemand.STRICT;
  }

  @Override
  protected Stream<Fault> ownFaults(Place place, MemoryFile file) {
    return longDescription(place, file, DESCRIPTION_CHARS);
  }
}
