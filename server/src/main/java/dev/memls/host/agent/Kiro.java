package dev.memls.host.agent;

import static dev.memls.host.layout.FileKind.COMMAND;
import static dev.memls.host.layout.FileKind.RULE;
import static dev.memls.host.layout.FileKind.SKILL;
import static dev.memls.host.layout.FileKind.SUBAGENT;
import static dev.memls.host.layout.Folder.SKILL_DESCRIPTION;
import static dev.memls.host.layout.Folder.SKILL_NAME;

import dev.memls.host.Host;
import dev.memls.host.Loading;
import dev.memls.host.layout.Fault;
import dev.memls.host.layout.Folder;
import dev.memls.host.layout.Key;
import dev.memls.host.layout.Place;
import dev.memls.host.layout.Trigger;
import dev.memls.host.layout.When;
import dev.memls.memory.FrontMatter;
import dev.memls.memory.MemoryFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Amazon's Kiro. */
public final class Kiro extends Host {
  private static final String PATTERN = "fileMatchPattern";
  private static final Key INCLUSION =
      Key.of("inclusion", "When the file loads. The default is always.")
          .oneOf("always", "fileMatch", "auto", "manual");
  private static final Folder STEERING =
      Folder.of(
          RULE,
          ".kiro/steering",
          INCLUSION,
          Key.of(PATTERN, "With inclusion: fileMatch, a glob or a list of globs.")
              .mistakenAs("globs", "paths", "applyTo", "fileMatch"),
          Key.of("name", "With inclusion: auto, its name."),
          Key.of("description", "With inclusion: auto, what the model picks it by."));
  private static final Folder SKILLS =
      Folder.of(SKILL, ".kiro/skills", SKILL_NAME.required(), SKILL_DESCRIPTION.required());
  private static final Folder SUBAGENTS = Folder.of(SUBAGENT, ".kiro/agents");
  private static final Folder PROMPTS = Folder.of(COMMAND, ".kiro/prompts");

  public Kiro() {
    super("kiro", "Kiro", List.of(), STEERING, SKILLS, SUBAGENTS, PROMPTS);
  }

  @Override
  public Optional<String> scopeHeader(List<String> globs) {
    return Optional.of("inclusion: fileMatch\n" + PATTERN + ": " + asList(globs));
  }

  @Override
  protected void load(Loading into) {
    into.folders().forEach(folder -> into.add(folder, "AGENTS.md"));
    into.add("", STEERING, SKILLS, SUBAGENTS, PROMPTS);
  }

  @Override
  protected Trigger ruleTrigger(FrontMatter header) {
    return switch (header.text("inclusion")) {
      case "fileMatch" -> Trigger.byGlobs(header, PATTERN).orElse(Trigger.of(When.MANUAL));
      case "auto" -> Trigger.of(When.ON_REQUEST);
      case "manual" -> Trigger.of(When.MANUAL);
      default -> Trigger.of(When.ALWAYS);
    };
  }

  @Override
  protected Stream<Fault> ownFaults(Place place, MemoryFile file) {
    return file.header().field("inclusion").filter(field -> place.folder().kind() == RULE).stream()
        .flatMap(
            field -> {
              String needed =
                  field.text().equals("fileMatch")
                      ? PATTERN
                      : field.text().equals("auto") ? "description" : "inclusion";
              return field.items().isEmpty() || file.header().has(needed)
                  ? unknownValue(INCLUSION, field)
                  : Stream.of(
                      Fault.fatal(
                          field.keySpan(),
                          "With `inclusion: %s`, Kiro needs `%s` to tell when to load this file."
                              .formatted(field.text(), needed)));
            });
  }
}
