package dev.memls.project;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.memls.host.Host;
import dev.memls.host.Hosts;
import dev.memls.host.Imports;
import dev.memls.host.Load;
import dev.memls.host.Loading;
import dev.memls.host.Misplaced;
import dev.memls.host.agent.ClaudeNotes;
import dev.memls.host.layout.Budget;
import dev.memls.host.layout.FileKind;
import dev.memls.host.layout.When;
import dev.memls.memo.Cache;
import dev.memls.memo.Lazy;
import dev.memls.memory.Checkpoint;
import dev.memls.memory.Format;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Owner;
import dev.memls.text.PathText;
import dev.memls.text.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which agents a project uses, and what each loads there. */
public final class Loads {
  private record Question(Host host, String folder, boolean startsThere) {}

  /** The files whose imports an agent follows, and how far those lead. */
  private record Importing(List<MemoryFile> starts, Imports.Reach reach) {}

  private static final Pattern PERSONAL = Pattern.compile("\\.(?:local|override)\\.md$|SOUL\\.md$");

  private final Snapshot snapshot;
  private final HostFiles files;
  private final Lazy<Map<String, List<MemoryFile>>> instructions =
      new Lazy<>(this::findInstructions);
  private final Lazy<List<Host>> used = new Lazy<>(this::findUsed);
  private final Lazy<Map<String, List<String>>> namesByFile = new Lazy<>(this::findNames);
  private final Cache<Question, Loading> loadings = new Cache<>();
  private final Cache<Host, List<String>> further = new Cache<>();
  private final Cache<Host, Importing> importing = new Cache<>();

  private Loads(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.files = HostFiles.of(snapshot);
  }

  public static Loads of(Snapshot snapshot) {
    return snapshot.derived().get(Loads.class, () -> new Loads(snapshot));
  }

  /** The agents that the project shows signs of. */
  public List<Host> hosts() {
    return used.get();
  }

  private List<Host> findUsed() {
    // Plugins have a plain "skills" folder too.
    Set<Host> owners =
        files.memoryNames().stream()
            .filter(path -> !path.startsWith("skills/"))
            .flatMap(path -> Hosts.ownersOf(Misplaced.meant(path).orElse(path)).stream())
            .collect(toSet());
    return Hosts.ALL.stream()
        .filter(host -> owners.contains(host) || host.signs().stream().anyMatch(files::exists))
        .toList();
  }

  /** When it starts in the root, and goes on to work in a folder. */
  public Loading at(Host host, String folder) {
    return loadings.get(
        new Question(host, folder, false), () -> Loading.fromRoot(host, files, folder));
  }

  private Loading startedIn(Host host, String folder) {
    return loadings.get(
        new Question(host, folder, !folder.isEmpty()), () -> Loading.of(host, files, folder, null));
  }

  /** See {@link Host#furtherFiles}. */
  public List<String> furtherFiles(Host host) {
    return further.get(host, () -> host.furtherFiles(files).toList());
  }

  /** The paths that lead to a file: its own, and those of links to it. */
  public List<String> namesOf(MemoryFile file) {
    return namesByFile.get().getOrDefault(files.knownAs(file.path()), List.of(file.path()));
  }

  private Map<String, List<String>> findNames() {
    return files.memoryNames().stream().collect(groupingBy(files::knownAs));
  }

  /**
   * How each of the project's agents loads a file, when it works in the folder that the file is
   * for.
   */
  public List<Load> of(MemoryFile file) {
    return hosts().stream()
        .flatMap(host -> around(host, file).flatMap(loading -> loading.of(file)).stream())
        .toList();
  }

  /**
   * The shared files, each of which some agent loads by itself in one folder and for all work
   * there. AGENTS.md comes first, and rules come last.
   */
  public Map<String, List<MemoryFile>> instructionsByFolder() {
    return instructions.get();
  }

  private Map<String, List<MemoryFile>> findInstructions() {
    Map<String, List<MemoryFile>> byFolder =
        files.memoryNames().stream()
            .filter(
                path ->
                    !PathText.leavesRoot(path)
                        && Hosts.ownerOf(path).isPresent()
                        && !PERSONAL.matcher(path).find())
            .sorted(
                comparing((String path) -> !PathText.name(path).equals("AGENTS.md"))
                    .thenComparing(path -> Hosts.locate(path).isPresent()))
            .collect(
                groupingBy(
                    Loads::folderServed,
                    TreeMap::new,
                    Collectors.flatMapping(
                        path -> files.read(path).stream(), Collectors.toList())));
    byFolder.replaceAll(
        (folder, all) ->
            all.size() < 2
                ? all
                : all.stream().distinct().filter(this::isSharedInstruction).toList());
    return byFolder;
  }

  private boolean isSharedInstruction(MemoryFile file) {
    return file.format() == Format.PROSE
        && file.conflicts().isEmpty()
        && !snapshot.disk().workTree().isIgnored(file.path(), false)
        && of(file).stream().anyMatch(load -> load.when().isAutomatic());
  }

  /**
   * The others among the {@linkplain #instructionsByFolder instructions} of its folder, if it is
   * one.
   */
  public List<MemoryFile> instructionsBeside(MemoryFile file) {
    List<MemoryFile> all =
        instructionsByFolder().getOrDefault(folderServed(file.path()), List.of());
    return all.contains(file) ? all.stream().filter(not(file::equals)).toList() : List.of();
  }

  /** What an agent loads together with a file. Empty if it does not load that. */
  public Optional<Loading> around(Host host, MemoryFile file) {
    return namesOf(file).stream()
        .map(Loads::folderServed)
        .map(
            folder ->
                loadsByItself(at(host, folder), file) ? at(host, folder) : startedIn(host, folder))
        .filter(loading -> loading.of(file).isPresent())
        .findFirst();
  }

  private static boolean loadsByItself(Loading loading, MemoryFile file) {
    return loading.of(file).filter(load -> load.when() != When.MANUAL).isPresent();
  }

  /** The folder in which an agent must work in order to load a file. */
  public static String folderServed(String file) {
    String path = Misplaced.meant(file).orElse(file);
    return Hosts.locate(path)
        .map(owned -> owned.place().base())
        .or(() -> Hosts.ownerOf(path).flatMap(host -> host.folderServedBy(path)))
        .orElse(PathText.folder(path));
  }

  /** The limits on a file, each once. */
  public List<Budget> budgets(MemoryFile file) {
    if (file.format() == Format.CHECKPOINT) {
      return List.of(ofCheckpoint(file.text()));
    }
    if (file.owner() == Owner.CLAUDE_MEMORY && file.format() == Format.TAGGED) {
      return List.of(ClaudeNotes.budget(file));
    }
    return of(file).stream().flatMap(load -> Stream.ofNullable(load.budget())).toList();
  }

  private static Budget ofCheckpoint(Text text) {
    int tokens = Checkpoint.tokens(text.content());
    String message =
        "This checkpoint is about %s tokens, and from this line on it is over its budget of %s. Keep only what the next session needs.";
    Budget.Cut cut =
        IntStream.range(0, text.lineCount())
            .filter(
                line ->
                    Checkpoint.tokens(text.content().substring(0, text.lineStart(line + 1)))
                        > Checkpoint.TOKEN_BUDGET)
            .mapToObj(
                line ->
                    new Budget.Cut(
                        text.lineStart(line), message.formatted(tokens, Checkpoint.TOKEN_BUDGET)))
            .findFirst()
            .orElse(null);
    return new Budget(tokens + " of " + Checkpoint.TOKEN_BUDGET + " tokens", cut);
  }

  private Importing importing(Host host) {
    return importing.get(
        host,
        () -> {
          List<MemoryFile> starts =
              Stream.concat(
                      files.memoryNames().stream()
                          .filter(
                              path -> isOwnInstruction(host, path) && host.followsImportsOf(path)),
                      furtherFiles(host).stream())
                  .flatMap(path -> files.read(path).stream())
                  .distinct()
                  .toList();
          return new Importing(starts, Imports.from(starts, host.imports(), files::read));
        });
  }

  private static boolean isOwnInstruction(Host host, String path) {
    return Hosts.locate(path)
        .map(owned -> owned.host().equals(host) && owned.place().folder().kind() == FileKind.RULE)
        .orElseGet(() -> host.folderServedBy(path).isPresent());
  }

  public static Stream<Host> importers() {
    return Hosts.ALL.stream().filter(host -> host.imports().hops() > 0);
  }

  /** The paths that any agent imports, or is meant to. */
  Stream<String> imported() {
    return importers()
        .map(this::reach)
        .flatMap(reach -> Stream.concat(reach.followed().stream(), reach.unread().stream()))
        .map(Imports.Import::path);
  }

  /** Whether some agent takes {@code @path} in this file for an import. */
  public static boolean followsImportsOf(Snapshot snapshot, MemoryFile file) {
    if (file.owner() == Owner.CLAUDE) {
      return true;
    }
    Loads loads = of(snapshot);
    return Stream.concat(
            importers()
                .flatMap(host -> loads.importing(host).starts.stream())
                .map(MemoryFile::path),
            loads.imported().map(loads.files::knownAs))
        .anyMatch(file.path()::equals);
  }

  /** What becomes of the imports in an agent's own files. */
  public Imports.Reach reach(Host host) {
    return importing(host).reach;
  }
}
