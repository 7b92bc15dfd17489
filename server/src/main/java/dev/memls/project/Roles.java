package dev.memls.project;

import dev.memls.host.Hosts;
import dev.memls.host.Misplaced;
import dev.memls.host.agent.ClaudeCode;
import dev.memls.host.agent.Roo;
import dev.memls.host.layout.FileKind;
import dev.memls.host.layout.Folder;
import dev.memls.memory.Format;
import dev.memls.memory.Owner;
import dev.memls.memory.Role;
import dev.memls.memory.ledger.Ledger;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells from a path alone whether a file is memory, and of which sort. */
final class Roles {
  /** Memory that projects often keep out of git, so that only a direct look finds it. */
  static final List<String> OFTEN_IGNORED =
      List.of(
          "MEMORY.md",
          "REPO_MAP.md",
          "AGENTS.md",
          "AGENTS.override.md",
          "AGENTS.local.md",
          "CLAUDE.md",
          "SOUL.md",
          ".github/copilot-instructions.md",
          "CLAUDE.local.md",
          "GEMINI.md",
          "CONTEXT_MAP.md",
          "LEARNING_GRAPH.md",
          "CHECKPOINT.md",
          ".agents/CHECKPOINT.md",
          ".docs",
          ".claude/CLAUDE.md",
          ".claude/memory",
          ".claude/agent-memory",
          ".claude/agent-memory-local",
          ".cursorrules",
          ".serena/memories",
          ".lwc/wiki",
          "memory-bank");

  private static final Set<String> PLAIN_RULES =
      Set.of(".cursorrules", ".clinerules", ".windsurfrules", ".roorules");
  private static final Pattern CLAUDE_MEMORY =
      Pattern.compile("/\\.claude/(?:memory|agent-memory(?:-local)?|projects/[^/]++/memory)/");
  private static final Pattern FUSION =
      Pattern.compile(
          "/(?:\\.fusion|cli-agent-orchestrator)/memory/(?:[^/]++/)?wiki/|/(?:global|federated|[0-9a-f]{12})/wiki/(?:project|session|agent|global|federated)/");
  private static final Role SKILL = new Role(Format.SKILL, Owner.OTHER);
  private static final Set<String> RULE_DATA = Words.of("txt xml yaml yml toml");

  private Roles() {}

  /**
   * {@code absolute} is the same file's whole path: the root may lie inside another tool's folder.
   */
  static Optional<Role> of(String path, String absolute, Store store, Settings settings) {
    String name = PathText.name(path);
    if (path.equals(Settings.FILE)) {
      return role(Format.SETTINGS, Owner.OTHER);
    }
    if (path.equals(Ledger.FILE)) {
      return role(Format.LEDGER, Owner.OTHER);
    }
    if (settings.excludes(path)) {
      return Optional.empty();
    }
    if (PLAIN_RULES.contains(name) || Roo.modeOf(path).isPresent()) {
      return Optional.of(Role.PROSE);
    }
    Optional<Role> known =
        !PathText.isMarkdown(path)
            ? notMarkdown(path)
            : inStore(path, store)
                .or(() -> byFolder(path, absolute, name))
                .or(() -> byName(name))
                .or(() -> Optional.of(Role.PROSE).filter(prose -> isInstruction(path)));
    return known.or(() -> Optional.of(Role.PROSE).filter(prose -> settings.includes(path)));
  }

  private static Optional<Role> inStore(String path, Store store) {
    if (PathText.leavesRoot(path) || !PathText.isWithin(path, store.folder())) {
      return Optional.empty();
    }
    String inside = PathText.relative(store.folder(), path);
    return switch (inside.replaceFirst("/.*", "/")) {
      case ".memls/" -> Optional.empty();
      case "archive/", "reports/" -> role(Format.ARCHIVE, Owner.STORE);
      case "tasks/", "goals/", "gauntlets/", "CONTEXT_SUMMARY.md" -> role(Format.WORK, Owner.STORE);
      case "notes/" -> role(Format.PAGE, Owner.STORE);
      case Store.SYSTEM_MEMORY, Store.RULES, Store.DEBUG -> role(Format.LIST, Owner.STORE);
      // A store at the root would otherwise make memory of every document in the project.
      default ->
          byName(PathText.name(path))
              .or(
                  () ->
                      store.folder().isEmpty()
                          ? Optional.empty()
                          : role(Format.PROSE, Owner.STORE));
    };
  }

  private static Optional<Role> byFolder(String path, String absolute, String name) {
    if (CLAUDE_MEMORY.matcher(absolute).find() || ClaudeHome.holds(absolute)) {
      return role(name.equals("MEMORY.md") ? Format.TAGGED : Format.PAGE, Owner.CLAUDE_MEMORY);
    }
    if (absolute.contains("/.lwc/")) {
      boolean page = absolute.contains("/.lwc/wiki/") && !absolute.endsWith("/.lwc/wiki/" + name);
      return absolute.contains("/.lwc/raw/")
          ? Optional.empty()
          : role(page ? Format.PAGE : Format.PROSE, Owner.LWC);
    }
    if (FUSION.matcher(absolute).find()) {
      return role(Format.PROSE, Owner.FUSION);
    }
    if (absolute.contains("/.serena/memories/")) {
      return role(Format.PROSE, Owner.SERENA);
    }
    Optional<Role> inHostFolder =
        Hosts.locate(Misplaced.meant(path).orElse(path)).flatMap(Roles::inHostFolder);
    if (inHostFolder.filter(role -> !role.equals(Role.PROSE)).isEmpty()
        && ("/" + path).contains("/memory-bank/")) {
      return byName(name).or(() -> role(Format.PROSE, Owner.MEMORY_BANK));
    }
    return inHostFolder;
  }

  /** A plain "skills" folder may hold anything, so only a SKILL.md counts there. */
  private static Optional<Role> inHostFolder(Hosts.Owned owned) {
    Folder folder = owned.place().folder();
    if (folder.kind() == FileKind.RULE) {
      return role(Format.PROSE, owned.host() instanceof ClaudeCode ? Owner.CLAUDE : Owner.OTHER);
    }
    return Optional.of(SKILL)
        .filter(skill -> folder.path().startsWith(".") || owned.place().isTaken());
  }

  /**
   * Rules and commands in other formats, and what a link to a folder becomes when it is checked out
   * as a file.
   */
  private static Optional<Role> notMarkdown(String path) {
    return Hosts.locate(path)
        .map(Hosts.Owned::place)
        .filter(
            place ->
                place.folder().path().startsWith(".")
                    && ((place.isTaken() && RULE_DATA.contains(PathText.extension(path)))
                        || place.inside().matches("(?:[a-z][\\w-]*+)?")))
        .map(place -> SKILL);
  }

  private static boolean isInstruction(String path) {
    return path.equals("AGENT.md")
        || path.equals("AGENTS.local.md")
        || Misplaced.meant(path).isPresent()
        || Hosts.ALL.stream().anyMatch(host -> host.folderServedBy(path).isPresent());
  }

  private static Optional<Role> byName(String name) {
    return switch (name) {
      case "MEMORY.md", "REPO_MAP.md" -> role(Format.TAGGED, Owner.STORE);
      case "AGENTS.md", "AGENTS.override.md" -> role(Format.PROSE, Owner.AGENTS);
      case "CLAUDE.md", "CLAUDE.local.md" -> role(Format.PROSE, Owner.CLAUDE);
      case "GEMINI.md", "CONTEXT_MAP.md", "LEARNING_GRAPH.md" -> Optional.of(Role.PROSE);
      default -> Optional.empty();
    };
  }

  private static Optional<Role> role(Format format, Owner owner) {
    return Optional.of(new Role(format, owner));
  }
}
