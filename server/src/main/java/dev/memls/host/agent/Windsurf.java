package dev.memls.host.agent;

import static dev.memls.host.layout.FileKind.COMMAND;
import static dev.memls.host.layout.FileKind.RULE;
import static dev.memls.host.layout.FileKind.SKILL;
import static dev.memls.host.layout.Folder.SKILL_DESCRIPTION;
import static dev.memls.host.layout.Folder.SKILL_NAME;

import dev.memls.host.Host;
import dev.memls.host.Loading;
import dev.memls.host.layout.Budget;
import dev.memls.host.layout.Fault;
import dev.memls.host.layout.FileKind;
import dev.memls.host.layout.Folder;
import dev.memls.host.layout.Key;
import dev.memls.host.layout.Place;
import dev.memls.host.layout.Trigger;
import dev.memls.host.layout.When;
import dev.memls.memory.FrontMatter;
import dev.memls.memory.MemoryFile;
import dev.memls.text.Span;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Windsurf's Cascade. */
public final class Windsurf extends Host {
  private static final int FILE_CHARS = 12_000;

  private static final Key TRIGGER =
      Key.of("trigger", "When the rule loads.")
          .oneOf("always_on", "glob", "model_decision", "manual");
  static final Folder RULES =
      Folder.of(
          RULE,
          ".windsurf/rules",
          TRIGGER,
          Key.of("globs", "With trigger: glob, the files that the rule is for.")
              .mistakenAs("paths", "applyTo", "glob"),
          Key.of("description", "With trigger: model_decision, what the model picks it by."));
  private static final Folder SKILLS =
      Folder.of(SKILL, ".windsurf/skills", SKILL_NAME.required(), SKILL_DESCRIPTION.required());
  static final Folder WORKFLOWS =
      Folder.of(COMMAND, ".windsurf/workflows", Key.of("description", "What the workflow does."));

  public Windsurf() {
    super("windsurf", "Windsurf", List.of(".windsurfrules"), RULES, SKILLS, WORKFLOWS);
  }

  @Override
  public Optional<String> scopeHeader(List<String> globs) {
    return Optional.of(headerFor(globs));
  }

  @Override
  protected void load(Loading into) {
    into.add("", ".windsurfrules");
    for (String folder : into.folders()) {
      into.add(folder, "AGENTS.md", "agents.md");
      into.add(folder, RULES.at(".devin/rules"), RULES);
    }
    into.add("", SKILLS, SKILLS.at(".agents/skills"));
    into.folders().forEach(folder -> into.add(folder, WORKFLOWS.at(".devin/workflows"), WORKFLOWS));
  }

  @Override
  protected Trigger ruleTrigger(FrontMatter header) {
    return triggerOf(header);
  }

  static String headerFor(List<String> globs) {
    return "trigger: glob\nglobs: " + String.join(",", globs);
  }

  static Trigger triggerOf(FrontMatter header) {
    return switch (header.text("trigger")) {
      case "always_on" -> Trigger.of(When.ALWAYS);
      case "glob" -> Trigger.byGlobs(header, "globs").orElse(Trigger.of(When.MANUAL));
      case "model_decision", "agent" -> Trigger.of(When.ON_REQUEST);
      default -> Trigger.of(When.MANUAL);
    };
  }

  @Override
  protected Stream<Fault> ownFaults(Place place, MemoryFile file) {
    return file.header().field("trigger").filter(field -> place.folder().kind() == RULE).stream()
        .flatMap(
            field -> {
              if (field.text().equals("glob") && !file.header().has("globs")) {
                return Stream.of(
                    Fault.fatal(
                        field.keySpan(),
                        "Windsurf loads this rule for the files in `globs`, and it names none."));
              }
              return field.text().equals("agent") ? Stream.empty() : unknownValue(TRIGGER, field);
            });
  }

  @Override
  protected Optional<Budget> budget(FileKind kind, MemoryFile file) {
    return kind == SKILL
        ? Optional.empty()
        : Optional.of(
            Budget.ofCharacters(
                file.text(),
                new Span(0, file.text().length()),
                FILE_CHARS,
                name(),
                kind == RULE ? "a rule" : "a workflow"));
  }
}
