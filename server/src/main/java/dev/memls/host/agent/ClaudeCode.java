package dev.memls.host.agent;

import static dev.memls.host.layout.FileKind.COMMAND;
import static dev.memls.host.layout.FileKind.RULE;
import static dev.memls.host.layout.FileKind.SKILL;
import static dev.memls.host.layout.FileKind.SUBAGENT;
import static dev.memls.host.layout.Folder.SKILL_DESCRIPTION;
import static dev.memls.host.layout.Folder.SKILL_NAME;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.memls.host.Host;
import dev.memls.host.Imports;
import dev.memls.host.Loading;
import dev.memls.host.layout.Budget;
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
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Anthropic's Claude Code. */
public final class ClaudeCode extends Host {
  private static final ImportSyntax IMPORTS =
      ImportSyntax.of(4, ".*\\*\\*|~~|", "(?:#\\S*+)?[.,:;!?)*~]*+");
  private static final List<String> FILES =
      List.of("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md");

  /** The length that its documentation advises for those. Longer ones load too. */
  private static final int ADVISED_LINES = 200;

  private static final int LARGEST_FILE = 4 << 20;
  private static final int DESCRIPTION_CHARS = 1536;

  private static final Key MODEL = Key.of("model", "The model to use.");
  private static final Key EFFORT = Key.of("effort", "How hard the model thinks.");
  private static final Key HOOKS = Key.of("hooks", "Hooks that hold while it is in use.");
  private static final Key HINT =
      Key.of("argument-hint", "What to type after its name, as completion shows it.");
  private static final Key ALLOWED =
      Key.of("allowed-tools", "The tools that it may use without asking.");
  private static final Key USER_ONLY =
      Key.flag("disable-model-invocation", "Whether only the user can start it.");

  static final Folder RULES =
      Folder.of(
          RULE,
          ".claude/rules",
          Key.of("paths", "Globs of the files that the rule is for. Without them it always loads.")
              .mistakenAs("globs", "applyTo", "path"));
  static final Folder SKILLS =
      Folder.of(
          SKILL,
          ".claude/skills",
          SKILL_NAME,
          SKILL_DESCRIPTION,
          Key.of("when_to_use", "More on when to use it, added to the description."),
          HINT,
          Key.of("arguments", "Names for its arguments, in order."),
          USER_ONLY,
          Key.flag("user-invocable", "Whether it is in the user's menu."),
          ALLOWED,
          Key.of("disallowed-tools", "The tools that it cannot use."),
          MODEL,
          EFFORT,
          Key.of("context", "With fork, it runs as a subagent.").oneOf("fork"),
          Key.of("agent", "The subagent that runs a forked skill."),
          HOOKS,
          Key.of("paths", "Globs of the files for which it is offered."),
          Key.of("shell", "The shell for its inline commands.").oneOf("bash", "powershell"));
  static final Folder SUBAGENTS =
      Folder.of(
          SUBAGENT,
          ".claude/agents",
          Key.of("name", "The subagent's id.").required(),
          Key.of("description", "When to hand work to it.").required(),
          Key.of("tools", "The tools that it has. Without the key it has all.")
              .mistakenAs("allowed-tools", "allowedTools", "allowed_tools"),
          Key.of("disallowedTools", "The tools that it cannot use."),
          MODEL,
          EFFORT,
          Key.of("permissionMode", "How it asks for permission."),
          Key.of("maxTurns", "The most turns that it takes."),
          Key.of("skills", "Skills that it starts with."),
          Key.of("mcpServers", "Its MCP servers."),
          HOOKS,
          Key.of("memory", "Where it keeps notes.").oneOf("user", "project", "local"),
          Key.flag("background", "Whether it runs in the background."),
          Key.of("isolation", "With worktree, it works in a checkout of its own.")
              .oneOf("worktree"),
          Key.of("color", "Its colour in the interface."));
  private static final Folder COMMANDS =
      Folder.of(
          COMMAND,
          ".claude/commands",
          Key.of("description", "What the command does."),
          HINT,
          ALLOWED,
          MODEL,
          USER_ONLY);

  public ClaudeCode() {
    super("claude", "Claude Code", FILES, RULES, SKILLS, SUBAGENTS, COMMANDS);
  }

  @Override
  public Optional<String> scopeHeader(List<String> globs) {
    return Optional.of("paths: " + asList(globs));
  }

  @Override
  protected void load(Loading into) {
    Optional<String> fromStart = ownFile(into, into.foldersAtStart());
    for (String folder : into.folders()) {
      into.add(folder, "CLAUDE.md", ClaudeCode::advice);
      into.add(folder, ".claude/CLAUDE.md", ClaudeCode::advice);
      fromStart
          .or(() -> ownFile(into, List.of(folder)))
          .ifPresentOrElse(
              instead -> into.skip(PathText.join(folder, "AGENTS.md"), instead),
              () -> into.add(folder, "AGENTS.md", ".claude/AGENTS.md"));
      into.add(folder, RULES);
      into.add(folder, "CLAUDE.local.md", ClaudeCode::advice);
    }
    into.drop(
        load -> load.importer() != null && !PathText.isWithin(load.path(), into.start()),
        "Started in %s/, Claude Code imports a file from outside that folder only once you approve."
            .formatted(into.start()));
    into.files().memoryNames().stream()
        .filter(path -> PathText.leavesRoot(path) && path.endsWith("/memory/MEMORY.md"))
        .forEach(index -> into.addAlways(index, ClaudeNotes::budget));
    into.foldersAtStart().forEach(folder -> into.add(folder, SKILLS, SUBAGENTS, COMMANDS));
    into.laterFolders().forEach(folder -> into.add(folder, SKILLS));
  }

  private static Optional<String> ownFile(Loading into, List<String> folders) {
    return folders.stream()
        .flatMap(folder -> FILES.stream().map(name -> PathText.join(folder, name)))
        .filter(path -> into.files().text(path).filter(text -> !text.isEmpty()).isPresent())
        .findFirst();
  }

  private static Budget advice(MemoryFile file) {
    String content = file.text().content();
    return new Budget(
        Words.count(content.lines().count(), "line")
            + "; Claude Code advises under "
            + ADVISED_LINES,
        content.getBytes(UTF_8).length > LARGEST_FILE
            ? new Budget.Cut(0, "Claude Code skips a file of more than 4 MiB whole. Shorten it.")
            : null);
  }

  @Override
  public ImportSyntax imports() {
    return IMPORTS;
  }

  @Override
  public Optional<String> doubtAbout(Imports.Import followed) {
    return Optional.of(followed.after())
        .filter(after -> after.matches("[.,:;!?)].*"))
        .map(
            after ->
                "Claude Code before 2.1.339 takes the \"%s\" for part of this path, and so never loads the file."
                    .formatted(after.charAt(0)));
  }

  @Override
  protected Trigger offerTrigger(FileKind kind, FrontMatter header) {
    Trigger plain = super.offerTrigger(kind, header);
    return Trigger.byGlobs(header, "paths")
        .filter(globs -> kind == SKILL && plain.when() == When.ON_REQUEST)
        .orElse(plain);
  }

  @Override
  protected Trigger ruleTrigger(FrontMatter header) {
    return Trigger.byGlobs(header, "paths")
        .filter(globs -> header.fault().isEmpty() && !globs.globs().equals(List.of("**")))
        .orElse(Trigger.of(When.ALWAYS));
  }

  /** It matches as a .gitignore does, but in any case, and {@code api/**} as {@code api}. */
  @Override
  public boolean matches(String glob, String path) {
    return !glob.startsWith("./")
        && super.matches(
            glob.replaceFirst("/\\*\\*$", "").toLowerCase(Locale.ROOT),
            path.toLowerCase(Locale.ROOT));
  }

  @Override
  protected YamlDemand demand(FileKind kind) {
    return kind == SUBAGENT ? YamlDemand.LENIENT : YamlDemand.NONE;
  }

  @Override
  protected Stream<Fault> ownFaults(Place place, MemoryFile file) {
    return file
        .header()
        .fault()
        .filter(fault -> place.folder().kind() == RULE && file.header().has("paths"))
        .map(
            fault ->
                Fault.partial(
                    fault.span(),
                    "Claude Code cannot read this front matter, and so loads the rule always. Put each glob in quotes."))
        .stream();
  }

  @Override
  protected Optional<Budget> budget(FileKind kind, MemoryFile file) {
    return kind == SKILL ? Budget.ofDescription(file, DESCRIPTION_CHARS, name()) : Optional.empty();
  }
}
