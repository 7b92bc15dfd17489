package dev.memls.host.agent;

import static dev.memls.host.layout.FileKind.SKILL;
import static dev.memls.host.layout.Folder.SKILL_DESCRIPTION;
import static dev.memls.host.layout.Folder.SKILL_NAME;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.memls.host.Host;
import dev.memls.host.Loading;
import dev.memls.host.ProjectFiles;
import dev.memls.host.layout.Budget;
import dev.memls.host.layout.Fault;
import dev.memls.host.layout.FileKind;
import dev.memls.host.layout.Folder;
import dev.memls.host.layout.Trigger;
import dev.memls.host.layout.When;
import dev.memls.host.layout.YamlDemand;
import dev.memls.memory.FrontMatter;
import dev.memls.memory.MemoryFile;
import dev.memls.text.PathText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** OpenAI's Codex. */
public final class Codex extends Host {
  private static final String OVERRIDE = "AGENTS.override.md";

  /** In each folder it reads the first of these that is there. */
  private static final List<String> FILES = List.of(OVERRIDE, "AGENTS.md");

  private static final String SETTINGS = ".codex/config.toml";

  /** How much it reads of all files from the root down, together. */
  private static final int CHAIN_BYTES = 32 * 1024;

  private static final int DESCRIPTION_CHARS = 1024;

  /** Most other agents read this folder too. */
  static final Folder SKILLS =
      Folder.of(SKILL, ".agents/skills", SKILL_NAME, SKILL_DESCRIPTION.required()).deep(6);

  private static final Folder OWN_SKILLS = SKILLS.at(".codex/skills");

  public Codex() {
    super("codex", "Codex", FILES, SKILLS, OWN_SKILLS);
  }

  @Override
  public boolean loadsOnItsWay() {
    return false;
  }

  @Override
  protected void load(Loading into) {
    Optional<JsonNode> settings = settings(into.files());
    List<String> names = Stream.concat(FILES.stream(), fallbacks(settings)).distinct().toList();
    int most =
        settings
            .map(toml -> toml.path("project_doc_max_bytes").asInt(CHAIN_BYTES))
            .orElse(CHAIN_BYTES);
    var counted = new ArrayList<>(List.of(SETTINGS));
    for (String folder : into.foldersAtStart()) {
      names.forEach(name -> counted.add(PathText.join(folder, name)));
      int spent =
          into.loads().stream()
              .mapToInt(load -> load.file().text().content().getBytes(UTF_8).length)
              .sum();
      String others = spent == 0 ? "" : " with the AGENTS.md files above it";
      into.firstOf(folder, names)
          .ifPresent(
              first ->
                  into.add(
                      folder,
                      first,
                      file ->
                          Budget.ofBytes(file.text(), spent, most, name(), others)
                              .counting(List.copyOf(counted))));
    }
    for (String folder : into.laterFolders()) {
      into.firstOf(folder, names)
          .ifPresent(
              name ->
                  into.addOnChoice(
                      PathText.join(folder, name), "when you start it in " + folder + "/"));
    }
    into.foldersAtStart().forEach(folder -> into.add(folder, SKILLS, OWN_SKILLS));
  }

  private static Optional<JsonNode> settings(ProjectFiles files) {
    return files
        .text(SETTINGS)
        .flatMap(
            toml -> {
              try {
                return Optional.of(new TomlMapper().readTree(toml));
              } catch (JsonProcessingException e) {
                return Optional.empty();
              }
            });
  }

  private static Stream<String> fallbacks(Optional<JsonNode> settings) {
    return settings.stream()
        .flatMap(toml -> toml.path("project_doc_fallback_filenames").valueStream())
        .map(JsonNode::asText);
  }

  @Override
  public Stream<String> furtherFiles(ProjectFiles files) {
    return fallbacks(settings(files))
        .flatMap(name -> files.matching(name).stream())
        .filter(
            path ->
                FILES.stream()
                    .noneMatch(name -> files.exists(PathText.join(PathText.folder(path), name))));
  }

  /** An override that points to the other file is meant to stand beside it. */
  @Override
  public Optional<Fault> shadowing(String path, MemoryFile file, ProjectFiles files) {
    String override = PathText.join(PathText.folder(path), OVERRIDE);
    return files
        .read(override)
        .filter(
            other ->
                !other.path().equals(file.path()) && !other.text().content().contains("AGENTS.md"))
        .map(other -> shadowed(file, override));
  }

  @Override
  protected boolean skipsByteOrderMark() {
    return false;
  }

  @Override
  protected Trigger offerTrigger(FileKind kind, FrontMatter header) {
    return Trigger.of(When.ON_REQUEST);
  }

  @Override
  protected YamlDemand demand(FileKind kind) {
    return YamlDemand.LENIENT;
  }

  @Override
  protected Optional<Budget> budget(FileKind kind, MemoryFile file) {
    return Budget.ofDescription(file, DESCRIPTION_CHARS, name());
  }
}
