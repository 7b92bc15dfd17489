package dev.memls.host.agent;

import static dev.memls.host.layout.FileKind.COMMAND;
import static dev.memls.host.layout.FileKind.RULE;
import static dev.memls.host.layout.FileKind.SKILL;
import static dev.memls.host.layout.FileKind.SUBAGENT;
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
import dev.memls.memory.FrontMatter;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Yaml;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** GitHub Copilot, in VS Code and as a cloud agent. */
public final class CopilotInVsCode extends Host {
  static final String FILE = ".github/copilot-instructions.md";
  static final List<String> SIGNS =
      List.of(".github/hooks", ".github/mcp.json", ".vscode/mcp.json");
  private static final int AGENT_CHARS = 30_000;

  private static final Key NAME = Key.of("name", "The name that is shown.");
  private static final Key TOOLS = Key.of("tools", "The tools that it has.");
  private static final Key MODEL = Key.of("model", "The model to use.");
  private static final Key HINT = Key.of("argument-hint", "What to type after its name.");
  private static final Key IN_MENU =
      Key.flag("user-invocable", "Whether it is in the user's menu.");
  private static final Key USER_ONLY =
      Key.flag("disable-model-invocation", "Whether only the user can start it.");

  static final Folder RULES =
      Folder.of(
              RULE,
              ".github/instructions",
              Key.of("applyTo", "Globs of the files that it is for, as one string with commas.")
                  .mistakenAs("globs", "paths", "appliesTo"),
              Key.of("description", "What it is about. The model picks it by this."),
              NAME,
              Key.of("excludeAgent", "The agent on GitHub that leaves it out.")
                  .oneOf("code-review", "cloud-agent"))
          .endingIn(".instructions.md");
  private static final Folder SKILLS =
      Folder.of(
          SKILL,
          ".github/skills",
          SKILL_NAME.required(),
          SKILL_DESCRIPTION.required(),
          HINT,
          IN_MENU,
          USER_ONLY);
  private static final Folder AGENTS =
      Folder.of(
          SUBAGENT,
          ".github/agents",
          NAME,
          Key.of("description", "What the agent is for."),
          TOOLS,
          MODEL,
          HINT,
          IN_MENU,
          USER_ONLY,
          Key.of("target", "The one place in which it is offered.")
              .oneOf("vscode", "github-copilot"),
          Key.of("handoffs", "The agents that it offers as a next step."),
          Key.of("mcp-servers", "Its MCP servers, on GitHub."));
  private static final Folder PROMPTS =
      Folder.of(
              COMMAND,
              ".github/prompts",
              NAME,
              Key.of("description", "What the prompt does."),
              HINT,
              Key.of("agent", "The agent that runs it: ask, agent, plan or one of yours."),
              MODEL,
              TOOLS)
          .endingIn(".prompt.md");
  private static final Folder CHAT_MODES = AGENTS.at(".github/chatmodes");

  public CopilotInVsCode() {
    super(
        "copilot-vscode",
        "Copilot in VS Code",
        List.of(FILE),
        RULES,
        SKILLS,
        AGENTS,
        PROMPTS,
        CHAT_MODES);
  }

  @Override
  public List<String> signs() {
    return SIGNS;
  }

  @Override
  public Optional<String> scopeHeader(List<String> globs) {
    return Optional.of("applyTo: " + Yaml.quote(String.join(",", globs)));
  }

  @Override
  protected void load(Loading into) {
    into.add("", FILE, "CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md");
    into.folders().forEach(folder -> into.add(folder, "AGENTS.md"));
    into.add(
        "",
        RULES,
        SKILLS,
        SKILLS.at(".agents/skills"),
        SKILLS.at(".claude/skills"),
        AGENTS,
        AGENTS.at(".claude/agents"),
        CHAT_MODES,
        PROMPTS);
  }

  @Override
  protected Trigger ruleTrigger(FrontMatter header) {
    return Trigger.byGlobs(header, "applyTo")
        .map(Trigger::alwaysIfEverything)
        .orElseGet(() -> Trigger.byDescription(header));
  }

  /** VS Code matches at any depth, and in any case. */
  @Override
  public boolean matches(String glob, String path) {
    return super.matches("**/" + glob.toLowerCase(Locale.ROOT), path.toLowerCase(Locale.ROOT));
  }

  @Override
  protected Optional<Budget> budget(FileKind kind, MemoryFile file) {
    Text text = file.text();
    var body = new Span(text.lineStart(FrontMatter.closingLine(text) + 1), text.length());
    return kind == SUBAGENT && !file.header().text("target").equals("vscode")
        ? Optional.of(
            Budget.ofCharacters(text, body, AGENT_CHARS, "Copilot on GitHub", "an agent's prompt"))
        : Optional.empty();
  }

  @Override
  protected Stream<Fault> ownFaults(Place place, MemoryFile file) {
    return misnamedSkill(place, file);
  }
}
