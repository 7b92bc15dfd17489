package dev.memls.host;

import static java.util.stream.Collectors.joining;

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
import dev.memls.memory.Yaml;
import dev.memls.text.Edit;
import dev.memls.text.Glob;
import dev.memls.text.PathText;
import dev.memls.text.Spelling;
import dev.memls.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A coding agent: where it looks for files, and what it does with them. */
public abstract class Host {
  private final String id;
  private final String name;
  private final List<String> names;
  private final List<Folder> folders;

  /**
   * Both lists hold what is this agent's own, and not what it also takes from others.
   *
   * @param names of its instruction files, from the folder that each is for
   */
  protected Host(String id, String name, List<String> names, Folder... folders) {
    this.id = id;
    this.name = name;
    this.names = names;
    this.folders = List.of(folders);
  }

  /** As commands take it. */
  public final String id() {
    return id;
  }

  public final String name() {
    return name;
  }

  public final List<String> names() {
    return names;
  }

  public final List<Folder> folders() {
    return folders;
  }

  public final Optional<Folder> folderAt(String path) {
    return folders.stream().filter(folder -> folder.path().equals(path)).findFirst();
  }

  /** Adds what it loads, in its order. */
  protected abstract void load(Loading into);

  /** Paths that show that a project uses it, besides its own files. */
  public List<String> signs() {
    return List.of("." + id);
  }

  public ImportSyntax imports() {
    return ImportSyntax.NONE;
  }

  /** Whether it follows the imports in a file that it loads. */
  public boolean followsImportsOf(String path) {
    return imports().hops() > 0;
  }

  /** Why some of its users lose an import that its newest version follows. */
  public Optional<String> doubtAbout(Imports.Import followed) {
    return Optional.empty();
  }

  /** When it loads one of its rules. */
  protected Trigger ruleTrigger(FrontMatter header) {
    return Trigger.of(When.ALWAYS);
  }

  /**
   * The front matter that makes one of its rules load for these globs. Empty if it has no rules.
   */
  public Optional<String> scopeHeader(List<String> globs) {
    return Optional.empty();
  }

  protected static String asList(List<String> globs) {
    return globs.stream().map(Yaml::quote).collect(joining(", ", "[", "]"));
  }

  /** The file by which a folder tells it more. */
  public String nestedFile() {
    return "AGENTS.md";
  }

  /**
   * Whether it loads for the files that it works on, and not only for the folder that it starts in.
   */
  public boolean loadsOnItsWay() {
    return true;
  }

  /** When it offers a skill or a subagent to the model. */
  protected Trigger offerTrigger(FileKind kind, FrontMatter header) {
    return Trigger.of(header.isTrue("disable-model-invocation") ? When.MANUAL : When.ON_REQUEST);
  }

  /** Whether a rule's glob takes in a path, both from the folder that the rule is for. */
  public boolean matches(String glob, String path) {
    return new Glob(glob).matches(path);
  }

  /** The limit on a file of one of its folders. */
  protected Optional<Budget> budget(FileKind kind, MemoryFile file) {
    return Optional.empty();
  }

  /** What it alone finds wrong with a file of one of its folders. */
  protected Stream<Fault> ownFaults(Place place, MemoryFile file) {
    return Stream.empty();
  }

  protected YamlDemand demand(FileKind kind) {
    return YamlDemand.NONE;
  }

  /** Whether it finds front matter behind a byte order mark. */
  protected boolean skipsByteOrderMark() {
    return true;
  }

  /** Why it will not read one of its instruction files, as when it reads another instead. */
  public Optional<Fault> shadowing(String path, MemoryFile file, ProjectFiles files) {
    return Optional.empty();
  }

  /** Instruction files that no name gives away, such as those that its settings add. */
  public Stream<String> furtherFiles(ProjectFiles files) {
    return Stream.empty();
  }

  public final Trigger trigger(FileKind kind, FrontMatter header) {
    return switch (kind) {
      case RULE -> ruleTrigger(header);
      case SKILL, SUBAGENT -> offerTrigger(kind, header);
      case COMMAND -> Trigger.of(When.MANUAL);
    };
  }

  /** What is wrong with the front matter of a file that it takes from a folder. */
  public final List<Fault> faults(Place place, MemoryFile file, ProjectFiles files) {
    List<Fault> general = new HeaderFaults(this, place, file, files).find();
    return general.stream().anyMatch(Fault::fatal)
        ? general
        : Stream.concat(general.stream(), ownFaults(place, file)).toList();
  }

  /** The folder that a path is for, if it is one of this agent's instruction files. */
  public Optional<String> folderServedBy(String path) {
    String nearest = null;
    for (String own : names) {
      int start = path.length() - own.length();
      if (path.endsWith(own)
          && (start == 0 || path.charAt(start - 1) == '/')
          && (nearest == null || start <= nearest.length())) {
        nearest = path.substring(0, Math.max(0, start - 1));
      }
    }
    return Optional.ofNullable(nearest);
  }

  protected final Fault shadowed(MemoryFile file, String by) {
    return Fault.fatal(
            file,
            "%s reads %s instead of this file. Merge the two, or remove one.".formatted(name, by))
        .causedBy(by);
  }

  /** For an agent that drops a skill whose name is not its folder's. */
  protected final Stream<Fault> misnamedSkill(Place place, MemoryFile file) {
    String folder = PathText.name(PathText.folder(place.path()));
    return file
        .header()
        .field("name")
        .filter(field -> place.folder().kind() == FileKind.SKILL && !field.text().equals(folder))
        .map(
            field ->
                Fault.fatal(
                        field.keySpan(),
                        "%s takes a skill only if its name is that of its folder, \"%s\"."
                            .formatted(name, folder))
                    .mendedBy(
                        "Change the name to " + folder, new Edit(field.value(), " " + folder)))
        .stream();
  }

  /** For an agent that drops a skill whose description is longer. */
  protected final Stream<Fault> longDescription(Place place, MemoryFile file, int most) {
    return file
        .header()
        .field("description")
        .filter(field -> place.folder().kind() == FileKind.SKILL && field.text().length() > most)
        .map(
            field ->
                Fault.fatal(
                    field.keySpan(),
                    Budget.format(
                        "%s drops a skill whose description has more than %,d characters.",
                        name, most)))
        .stream();
  }

  protected final Stream<Fault> unknownValue(Key key, FrontMatter.Field field) {
    if (field.items().isEmpty() || key.values().contains(field.text())) {
      return Stream.empty();
    }
    Fault fault =
        Fault.partial(
            field.keySpan(),
            "%s knows no `%s: %s`. It takes %s."
                .formatted(
                    name,
                    key.name(),
                    Words.shorten(field.text(), 40),
                    String.join(", ", key.values())));
    return Stream.of(
        Spelling.nearest(field.text(), key.values())
            .map(
                meant -> fault.mendedBy("Change to " + meant, new Edit(field.value(), " " + meant)))
            .orElse(fault));
  }
}
