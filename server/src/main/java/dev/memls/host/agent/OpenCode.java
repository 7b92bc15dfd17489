package dev.memls.host.agent;

import static dev.memls.host.layout.FileKind.COMMAND;
import static dev.memls.host.layout.FileKind.SKILL;
import static dev.memls.host.layout.FileKind.SUBAGENT;
import static dev.memls.host.layout.Folder.SKILL_DESCRIPTION;
import static dev.memls.host.layout.Folder.SKILL_NAME;

import dev.memls.host.Host;
import dev.memls.host.Loading;
import dev.memls.host.ProjectFiles;
import dev.memls.host.layout.Fault;
import dev.memls.host.layout.FileKind;
import dev.memls.host.layout.Folder;
import dev.memls.host.layout.Key;
import dev.memls.host.layout.Place;
import dev.memls.host.layout.Trigger;
import dev.memls.host.layout.YamlDemand;
import dev.memls.memory.FrontMatter;
import dev.memls.memory.MemoryFile;
import dev.memls.platform.Json;
import dev.memls.text.PathText;
import java.util.List;
import java.util.stream.Stream;

/** OpenCode. */
public final class OpenCode extends Host {
  /**
   * At its start it reads every file of the first name that it finds; later, the first of each
   * folder.
   */
  private static final List<String> FILES = List.of("AGENTS.md", "CLAUDE.md", "CONTEXT.md");

  private static final List<String> SETTINGS = List.of("opencode.json", "opencode.jsonc");

  private static final Key MODEL = Key.of("model", "The model to use, as provider/model.");
  private static final Folder SKILLS =
      Folder.of(SKILL, ".opencode/skills", SKILL_NAME.required(), SKILL_DESCRIPTION)
          .deep(Folder.ANY_DEPTH);
  private static final Folder AGENTS =
      Folder.of(
          SUBAGENT,
          ".opencode/agents",
          Key.of("description", "When to use the agent."),
          Key.of("mode", "Whether the user or another agent starts it.")
              .oneOf("subagent", "primary", "all"),
          MODEL,
          Key.of("temperature", "How much its answers vary."),
          Key.of("steps", "The most steps that it takes."),
          Key.of("permission", "What it may do, by tool."),
          Key.flag("disable", "Whether it is off."),
          Key.flag("hidden", "Whether completion leaves it out."));
  private static final Folder COMMANDS =
      Folder.of(
          COMMAND,
          ".opencode/commands",
          Key.of("description", "What the command does."),
          Key.of("agent", "The agent that runs it."),
          MODEL,
          Key.flag("subtask", "Whether it runs as a subagent."));

  public OpenCode() {
    super(
        "opencode",
        "OpenCode",
        List.of(),
        SKILLS,
        SKILLS.at(".opencode/skill"),
        AGENTS,
        AGENTS.at(".opencode/agent"),
        COMMANDS,
        COMMANDS.at(".opencode/command"));
  }

  @Override
  public List<String> signs() {
    return Stream.concat(super.signs().stream(), SETTINGS.stream()).toList();
  }

  @Override
  protected void load(Loading into) {
    List<String> found =
        FILES.stream()
            .filter(
                name ->
                    into.foldersAtStart().stream()
                        .anyMatch(folder -> into.files().exists(PathText.join(folder, name))))
            .toList();
    for (String folder : found.isEmpty() ? List.<String>of() : into.foldersAtStart()) {
      into.add(folder, found.get(0));
      found.stream().skip(1).forEach(name -> into.skip(PathText.join(folder, name), found.get(0)));
    }
    furtherFiles(into.files()).forEach(path -> into.add("", path));
    for (String folder : into.laterFolders()) {
      into.firstOf(folder, FILES).ifPresent(name -> into.add(folder, name));
    }
    for (String folder : into.foldersAtStart()) {
      into.add(folder, folders().toArray(Folder[]::new));
      into.add(folder, SKILLS.at(".claude/skills"), SKILLS.at(".agents/skills"));
    }
  }

  @Override
  public Stream<String> furtherFiles(ProjectFiles files) {
    return SETTINGS.stream()
        .flatMap(path -> files.text(path).stream())
        .flatMap(json -> Json.settings(json).path("instructions").valueStream())
        .flatMap(glob -> files.matching("./" + glob.asText()).stream());
  }

  @Override
  protected Trigger offerTrigger(FileKind kind, FrontMatter header) {
    return Trigger.byDescription(header);
  }

  @Override
  protected YamlDemand demand(FileKind kind) {
    return YamlDemand.LENIENT;
  }

  @Override
  protected Stream<Fault> ownFaults(Place place, MemoryFile file) {
    return file
        .header()
        .field("tools")
        .filter(
            field ->
                place.folder().kind() == SUBAGENT
                    && !field.items().isEmpty()
                    && !field.text().contains(": "))
        .map(
            field ->
                Fault.fatal(
                    field.keySpan(),
                    "OpenCode rejects this agent: `tools` must give each tool true or false."))
        .stream();
  }
}
