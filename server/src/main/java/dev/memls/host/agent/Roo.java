package dev.memls.host.agent;

import static dev.memls.host.layout.FileKind.COMMAND;
import static dev.memls.host.layout.FileKind.RULE;
import static dev.memls.host.layout.FileKind.SKILL;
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
import dev.memls.host.layout.YamlDemand;
import dev.memls.memory.MemoryFile;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Roo Code. It reads no front matter in rules. */
public final class Roo extends Host {
  private static final String OLD_FILE = ".roorules";
  private static final Pattern MODE_FILE =
      Pattern.compile("\\.(?:roo|cline)rules-([a-zA-Z0-9-]++)");
  private static final int DESCRIPTION_CHARS = 1024;

  private static final Folder RULES = Folder.of(RULE, ".roo/rules").endingIn("");
  private static final Folder MODE_RULES = RULES.at(".roo/rules-*");
  private static final Folder SKILLS =
      Folder.of(
          SKILL,
          ".roo/skills*",
          SKILL_NAME.required(),
          SKILL_DESCRIPTION.required(),
          Key.of("modeSlugs", "The modes in which it is offered."));
  private static final Folder COMMANDS =
      Folder.of(
              COMMAND,
              ".roo/commands",
              Key.of("description", "What the command does."),
              Key.of("argument-hint", "What to type after its name."),
              Key.of("mode", "The mode in which it runs."))
          .deep(0);

  public Roo() {
    super("roo", "Roo Code", List.of(OLD_FILE), RULES, MODE_RULES, SKILLS, COMMANDS);
  }

  @Override
  public Optional<String> scopeHeader(
      List<String> globs) { // It has no globs, so it goes on loading the text always.
    return Optional.of("");
  }

  @Override
  protected void load(Loading into) {
    into.add("", MODE_RULES);
    for (String path : into.files().memoryNames()) {
      modeOf(path)
          .ifPresent(
              mode ->
                  insteadOf(path, into.files())
                      .ifPresentOrElse(
                          other -> into.skip(path, other),
                          () -> into.addOnChoice(path, "in " + mode + " mode")));
    }
    into.firstOf("", List.of("AGENTS.md", "AGENT.md")).ifPresent(name -> into.add("", name));
    into.add("", "AGENTS.local.md");
    List<String> older = List.of(OLD_FILE, ".clinerules");
    if (into.files().below(RULES.path()).isEmpty()) {
      into.firstOf("", older).ifPresent(name -> into.add("", name));
    } else {
      older.forEach(name -> into.skip(name, RULES.path()));
    }
    into.add("", RULES, SKILLS, SKILLS.at(".agents/skills"), COMMANDS);
  }

  /** The mode that a file such as {@code .roorules-code} is for. */
  public static Optional<String> modeOf(String path) {
    return Optional.of(MODE_FILE.matcher(path)).filter(Matcher::matches).map(name -> name.group(1));
  }

  /** What it reads in place of a mode's file, or of {@link #OLD_FILE}. */
  private static Optional<String> insteadOf(String path, ProjectFiles files) {
    String suffix = modeOf(path).map(mode -> "-" + mode).orElse("");
    return Optional.of(RULES.path() + suffix)
        .filter(folder -> !files.below(folder).isEmpty())
        .or(
            () ->
                Optional.of(OLD_FILE + suffix)
                    .filter(other -> !other.equals(path) && files.exists(other)));
  }

  @Override
  public Optional<String> folderServedBy(String path) {
    return modeOf(path).map(mode -> "").or(() -> super.folderServedBy(path));
  }

  @Override
  public Optional<Fault> shadowing(String path, MemoryFile file, ProjectFiles files) {
    return insteadOf(path, files)
        .filter(other -> !path.contains("/"))
        .map(
            other ->
                other.contains("/")
                    ? shadowed(file, other).mendedByMovingTo(other + "/roorules.md")
                    : shadowed(file, other));
  }

  @Override
  protected YamlDemand demand(FileKind kind) {
    return kind == SKILL ? YamlDemand.LENIENT : YamlDemand.NONE;
  }

  @Override
  protected Stream<Fault> ownFaults(Place place, MemoryFile file) {
    return Stream.concat(
        misnamedSkill(place, file), longDescription(place, file, DESCRIPTION_CHARS));
  }
}
