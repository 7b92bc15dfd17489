package dev.memls.host.agent;

import static dev.memls.host.layout.FileKind.COMMAND;
import static dev.memls.host.layout.FileKind.SKILL;
import static dev.memls.host.layout.FileKind.SUBAGENT;
import static dev.memls.host.layout.Folder.SKILL_DESCRIPTION;
import static dev.memls.host.layout.Folder.SKILL_NAME;

import com.fasterxml.jackson.databind.JsonNode;
import dev.memls.host.Host;
import dev.memls.host.Loading;
import dev.memls.host.ProjectFiles;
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
import dev.memls.platform.Json;
import dev.memls.text.PathText;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Google's Gemini CLI. */
public final class Gemini extends Host {
  private static final String FILE = "GEMINI.md";
  private static final ImportSyntax IMPORTS = ImportSyntax.of(5, "", "");

  private static final Folder SKILLS =
      Folder.of(SKILL, ".gemini/skills", SKILL_NAME.required(), SKILL_DESCRIPTION.required());
  private static final Folder SUBAGENTS =
      Folder.of(
              SUBAGENT,
              ".gemini/agents",
              Key.of("name", "The subagent's id: lower-case letters, digits, - and _.").required(),
              Key.of("description", "When to hand work to it.").required(),
              Key.of("kind", "Where it runs.").oneOf("local", "remote"),
              Key.of("display_name", "The name that is shown."),
              Key.of("tools", "A list of the tools that it has."),
              Key.of("mcp_servers", "Its MCP servers."),
              Key.of("model", "The model to use."),
              Key.of("temperature", "How much its answers vary."),
              Key.of("max_turns", "The most turns that it takes."),
              Key.of("timeout_mins", "The most minutes that it takes."))
          .deep(0);
  private static final Folder COMMANDS = Folder.of(COMMAND, ".gemini/commands").endingIn(".toml");

  public Gemini() {
    super("gemini", "Gemini CLI", List.of(FILE), SKILLS, SUBAGENTS, COMMANDS);
  }

  @Override
  public String nestedFile() {
    return FILE;
  }

  @Override
  protected void load(Loading into) {
    String[] names =
        Stream.concat(addedNames(into.files(), into.start()), Stream.of(FILE))
            .toArray(String[]::new);
    into.folders().forEach(folder -> into.add(folder, names));
    into.add(into.start(), SKILLS, SKILLS.at(".agents/skills"), SUBAGENTS, COMMANDS);
  }

  private static Stream<String> addedNames(ProjectFiles files, String start) {
    return files.text(PathText.join(start, ".gemini/settings.json")).stream()
        .map(json -> Json.settings(json).at("/context/fileName"))
        .flatMap(names -> names.isTextual() ? Stream.of(names) : names.valueStream())
        .map(JsonNode::asText);
  }

  @Override
  public Stream<String> furtherFiles(ProjectFiles files) {
    return addedNames(files, "").flatMap(name -> files.matching(name).stream());
  }

  @Override
  public ImportSyntax imports() {
    return IMPORTS;
  }

  @Override
  protected Trigger offerTrigger(FileKind kind, FrontMatter header) {
    return Trigger.of(When.ON_REQUEST);
  }

  @Override
  protected YamlDemand demand(FileKind kind) {
    return kind == SUBAGENT ? YamlDemand.STRICT : YamlDemand.NONE;
  }

  /** A remote subagent has other keys. */
  @Override
  protected Stream<Fault> ownFaults(Place place, MemoryFile file) {
    FrontMatter header = file.header();
    if (place.folder().kind() != SUBAGENT
        || header.has("agent_card_url")
        || header.has("agent_card_json")) {
      return Stream.empty();
    }
    return header.fields().stream()
        .flatMap(
            field ->
                Stream.ofNullable(rejection(field))
                    .map(
                        reason ->
                            Fault.fatal(
                                field.keySpan(),
                                "Gemini CLI rejects this subagent: " + reason + ".")));
  }

  private static @Nullable String rejection(FrontMatter.Field field) {
    return switch (field.key()) {
      case "name" ->
          field.text().matches("[a-z0-9_-]++")
              ? null
              : "a name takes only lower-case letters, digits, - and _";
      case "tools" -> field.isList() ? null : "`tools` must be a list";
      default ->
          SUBAGENTS.key(field.key()).isPresent() ? null : "it knows no key `" + field.key() + "`";
    };
  }
}
