package dev.memls.host.agent;

import static dev.memls.host.layout.FileKind.SKILL;
import static dev.memls.host.layout.Folder.SKILL_DESCRIPTION;
import static dev.memls.host.layout.Folder.SKILL_NAME;

import dev.memls.host.Host;
import dev.memls.host.Loading;
import dev.memls.host.ProjectFiles;
import dev.memls.host.layout.Budget;
import dev.memls.host.layout.Fault;
import dev.memls.host.layout.FileKind;
import dev.memls.host.layout.Folder;
import dev.memls.host.layout.Key;
import dev.memls.host.layout.YamlDemand;
import dev.memls.memory.MemoryFile;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** OpenClaw, whose workspace is a folder with a SOUL.md. */
public final class OpenClaw extends Host {
  private static final String SOUL = "SOUL.md";
  private static final List<String> FILES =
      List.of("AGENTS.md", SOUL, "IDENTITY.md", "USER.md", "BOOTSTRAP.md", "MEMORY.md");

  /** Older versions load these too, so they are checked. */
  private static final List<String> RETIRED = List.of("TOOLS.md", "HEARTBEAT.md");

  private static final String LEAVES =
      "OpenClaw refuses a link that leads out of its workspace. Put a copy of the file there.";

  private static final int FILE_CHARS = 20_000;
  private static final int USER_CHARS = 4_000;
  private static final int ALL_CHARS = 60_000;

  /** The share of its limit that the start of a long file gets. The end gets most of the rest. */
  private static final double HEAD = 0.75;

  private static final double AGENTS_HEAD = 0.45;

  private static final Folder SKILLS =
      Folder.of(
              SKILL,
              "skills",
              SKILL_NAME,
              SKILL_DESCRIPTION.required(),
              Key.flag("user-invocable", "Whether it is a slash command."),
              Key.flag("disable-model-invocation", "Whether only the user can start it."),
              Key.of("metadata", "Under openclaw, what the skill needs in order to be offered."))
          .deep(6);

  public OpenClaw() {
    super("openclaw", "OpenClaw", List.of(SOUL), SKILLS);
  }

  @Override
  protected void load(Loading into) {
    String workspace =
        into.folders().stream()
            .filter(folder -> into.files().exists(PathText.join(folder, SOUL)))
            .reduce((outer, inner) -> inner)
            .orElse("");
    List<String> counted = FILES.stream().map(name -> PathText.join(workspace, name)).toList();
    int left = ALL_CHARS;
    for (String name : FILES) {
      int own = name.equals("USER.md") ? USER_CHARS : FILE_CHARS;
      int most = Math.min(own, left);
      into.add(workspace, name, file -> budget(file, most, most < own).counting(counted));
      left -=
          into.files()
              .read(PathText.join(workspace, name))
              .map(file -> Math.min(most, length(file)))
              .orElse(0);
    }
    into.drop(load -> leavesItsFolder(load.path(), into.files()), LEAVES);
    RETIRED.forEach(name -> into.skip(PathText.join(workspace, name), "AGENTS.md"));
    into.add(workspace, SKILLS, SKILLS.at(".agents/skills"));
  }

  private static boolean leavesItsFolder(String path, ProjectFiles files) {
    String target = files.behindLinks(path);
    return PathText.leavesRoot(target)
        || !PathText.isWithin(target, files.behindLinks(PathText.folder(path)));
  }

  @Override
  public Optional<Fault> shadowing(String path, MemoryFile file, ProjectFiles files) {
    return FILES.contains(PathText.name(path)) && leavesItsFolder(path, files)
        ? Optional.of(Fault.fatal(file, LEAVES))
        : Optional.empty();
  }

  private static int length(MemoryFile file) {
    return file.text().content().stripTrailing().length();
  }

  private static Budget budget(MemoryFile file, int most, boolean shared) {
    String limit =
        shared
            ? Budget.format("has %,d of its %,d characters left for this file", most, ALL_CHARS)
            : Budget.format("takes only %,d characters of this file", most);
    int head = (int) (most * (file.name().equals("AGENTS.md") ? AGENTS_HEAD : HEAD));
    return new Budget(
        Budget.format("%,d of %,d characters", length(file), most),
        length(file) > most
            ? Budget.cutAt(
                file.text(),
                head,
                "OpenClaw "
                    + limit
                    + ", and cuts out the middle from here. Move detail into memory/.")
            : null);
  }

  @Override
  public Stream<String> furtherFiles(ProjectFiles files) {
    return files.memoryNames().stream()
        .flatMap(path -> folderServedBy(path).stream())
        .flatMap(
            workspace ->
                Stream.concat(FILES.stream(), RETIRED.stream())
                    .map(name -> PathText.join(workspace, name)));
  }

  @Override
  protected YamlDemand demand(FileKind kind) {
    return YamlDemand.LENIENT;
  }
}
