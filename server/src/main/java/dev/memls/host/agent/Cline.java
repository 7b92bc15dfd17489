package dev.memls.host.agent;

import static dev.memls.host.layout.FileKind.COMMAND;
import static dev.memls.host.layout.FileKind.RULE;
import static dev.memls.host.layout.FileKind.SKILL;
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
import dev.memls.text.Edit;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Cline, as its documentation has it. Its newer engine reads less, but is not yet everyone's. */
public final class Cline extends Host {
  private static final Folder RULES =
      Folder.of(
              RULE,
              ".clinerules",
              Key.of(
                      "paths",
                      "A list of globs of the files that the rule is for. Without them it always loads.")
                  .mistakenAs("globs", "applyTo"))
          .endingIn("");
  private static final Folder NEWER_RULES = RULES.at(".cline/rules");
  private static final Folder WORKFLOWS = Folder.of(COMMAND, ".clinerules/workflows");
  private static final Folder HOOKS = Folder.of(COMMAND, ".clinerules/hooks");
  private static final Folder SKILLS =
      Folder.of(SKILL, ".cline/skills", SKILL_NAME, SKILL_DESCRIPTION);
  private static final Folder OLDER_SKILLS = SKILLS.at(".clinerules/skills");
  private static final Folder NEWER_WORKFLOWS = WORKFLOWS.at(".cline/workflows");

  public Cline() {
    super(
        "cline",
        "Cline",
        List.of(),
        RULES,
        NEWER_RULES,
        WORKFLOWS,
        NEWER_WORKFLOWS,
        HOOKS,
        SKILLS,
        OLDER_SKILLS);
  }

  @Override
  public Optional<String> scopeHeader(List<String> globs) {
    return Optional.of("paths: " + asList(globs));
  }

  @Override
  protected void load(Loading into) {
    into.add("", RULES, NEWER_RULES);
    into.add("", ".clinerules", ".cursorrules", ".windsurfrules", "AGENTS.md");
    into.add(
        "",
        SKILLS,
        OLDER_SKILLS,
        SKILLS.at(".agents/skills"),
        SKILLS.at(".claude/skills"),
        WORKFLOWS,
        NEWER_WORKFLOWS);
  }

  @Override
  protected Trigger ruleTrigger(FrontMatter header) {
    // An empty list is its way to turn a rule off.
    return header
        .field("paths")
        .filter(FrontMatter.Field::isList)
        .map(field -> new Trigger(When.GLOB, Trigger.globsIn(field), field.value()))
        .orElse(Trigger.of(When.ALWAYS));
  }

  /** A glob counts from the root, and takes in nothing below what it names. */
  @Override
  public boolean matches(String glob, String path) {
    return super.matches("./" + glob, path)
        && (glob.contains("**")
            || glob.contains("{")
            || !super.matches("./" + glob, PathText.folder(path))
            || !path.contains("/"));
  }

  @Override
  protected Stream<Fault> ownFaults(Place place, MemoryFile file) {
    return file
        .header()
        .field("paths")
        .filter(
            field ->
                place.folder().kind() == RULE
                    && !field.isList()
                    && !field.items().isEmpty()
                    && !Trigger.coversEverything(field.items()))
        .map(
            field ->
                Fault.partial(
                        field.keySpan(),
                        "Cline takes only a list as `paths`, and so loads this rule always.")
                    .mendedBy(
                        "Make it a list",
                        new Edit(field.value(), " " + asList(Trigger.globsIn(field)))))
        .stream();
  }
}
