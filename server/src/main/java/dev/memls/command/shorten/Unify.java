package dev.memls.command.shorten;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.memls.change.Archive;
import dev.memls.change.Change;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.command.Writes;
import dev.memls.command.Written;
import dev.memls.command.shorten.CopyMerge.Held;
import dev.memls.engine.Engine;
import dev.memls.history.CopyHistory;
import dev.memls.history.CopyText;
import dev.memls.host.Host;
import dev.memls.host.Hosts;
import dev.memls.host.Imports;
import dev.memls.host.Load;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.PassageTree.Node;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.project.HostFiles;
import dev.memls.project.Loads;
import dev.memls.project.Snapshot;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import dev.memls.text.Text;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one text, in AGENTS.md, of the copies that a project keeps for its agents. */
public final class Unify {
  private static final String AGENTS = "AGENTS.md";
  private static final int SHOWN_CHARS = 200;
  private static final int MOST_DROPPED_SHOWN = 20;
  private static final Pattern GENERATED =
      Pattern.compile(
          "(?i)\\A(?:.*+\\R){0,6}?.*?(?:\\b(?:auto-?)?generated (?:by|from|file)|do not edit)");

  /** Options of {@code unify}. */
  public record Options(
      @Option(
              value = "Folders whose copies are merged. The default is all.",
              label = "FOLDER",
              positional = true,
              kind = Option.Kind.PATH)
          List<String> paths,
      @Option(
              value = "The copy that wins where two conflict.",
              label = "FILE",
              kind = Option.Kind.PATH)
          @Nullable String prefer,
      @Option(Option.DRY_RUN) boolean dryRun) {}

  /**
   * A passage as it was. It has no {@code line} and no {@code text} where a file had removed it.
   */
  public record Passage(String file, @Nullable Integer line, @Nullable String text) {
    static Passage of(Held held) {
      Text text = held.file().text();
      var span = new Span(text.lineStart(held.node().first()), text.lineEnd(held.node().end() - 1));
      return new Passage(
          held.file().path(), held.node().first() + 1, held.file().document().masked(span));
    }

    private String describe(UnaryOperator<String> place, int most) {
      return "  "
          + place.apply(file)
          + (text == null
              ? " has removed it."
              : ":" + line + ": " + Words.shorten(text, most).replaceAll("\\R", "\n      "));
    }
  }

  /**
   * A copy that was merged {@code into} an AGENTS.md, and how many passages it has {@code kept} for
   * its agent.
   */
  public record Merged(String file, String into, int kept, boolean deleted) {
    private String describe(UnaryOperator<String> place) {
      return "Merged %s into %s%s."
          .formatted(
              place.apply(file),
              place.apply(into),
              deleted
                  ? ", and deleted it"
                  : kept == 0
                      ? ", which it now imports"
                      : ". It keeps " + Words.count(kept, "passage") + " of its own");
    }
  }

  /**
   * What was merged. With any {@code conflicts}, nothing was.
   *
   * @param dropped the passages that one copy had reworded or removed, and another still held
   */
  public record Unified(
      List<Merged> merged,
      List<Passage> dropped,
      List<List<Passage>> conflicts,
      List<Tokens> tokens)
      implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      if (!conflicts.isEmpty()) {
        return conflicts.stream()
                .map(
                    sides ->
                        sides.stream()
                            .map(side -> side.describe(place, Limits.BLOCK_CHARS))
                            .collect(joining("\n", "The copies disagree:\n", "\n\n")))
                .collect(joining())
            + "Nothing was changed, for "
            + Words.count(conflicts.size(), "conflict")
            + ". Make the copies agree there, or name the one that wins with --prefer FILE.";
      }
      if (merged.isEmpty()) {
        return "There are no copies to unify.";
      }
      Stream<String> outdated =
          dropped.isEmpty()
              ? Stream.empty()
              : Stream.concat(
                  Stream.of(
                      "Dropped "
                          + Words.count(dropped.size(), "passage")
                          + " that another copy had reworded or removed"
                          + (dropped.size() > MOST_DROPPED_SHOWN ? ", such as:" : ":")),
                  dropped.stream()
                      .limit(MOST_DROPPED_SHOWN)
                      .map(passage -> passage.describe(place, SHOWN_CHARS)));
      return Stream.of(
              merged.stream().map(one -> one.describe(place)),
              outdated,
              Stream.of(Tokens.table("Tokens", tokens)))
          .flatMap(lines -> lines)
          .collect(joining("\n"));
    }

    @Override
    public boolean belongsInPreview() {
      return true;
    }

    @Override
    public boolean failed() {
      return !conflicts.isEmpty();
    }
  }

  /** The copies of one folder. */
  private record Group(String folder, String path, List<MemoryFile> files, CopyMerge merge) {}

  private final Change change;
  private final Snapshot before;
  private final Loads loads;

  private Unify(Change change) {
    this.change = change;
    this.before = change.base();
    this.loads = Loads.of(before);
  }

  public static Written<Unified> run(Engine engine, Options options) {
    return Writes.land(engine, options.dryRun, change -> new Unify(change).plan(options));
  }

  private Unified plan(Options options) {
    List<String> folders =
        options.paths.stream().map(given -> Arguments.path(before, given)).toList();
    folders.stream()
        .filter(folder -> !folder.isEmpty() && !before.disk().isFolder(folder))
        .findFirst()
        .ifPresent(
            folder -> {
              throw Failure.cannot("There is no folder " + folder + ".");
            });
    String preferred = options.prefer == null ? null : Arguments.path(before, options.prefer);
    List<Group> groups =
        loads.instructionsByFolder().entrySet().stream()
            .filter(folder -> folders.isEmpty() || folders.contains(folder.getKey()))
            .flatMap(folder -> group(folder.getKey(), folder.getValue(), preferred).stream())
            .toList();
    if (preferred != null
        && groups.stream()
            .flatMap(group -> group.files.stream())
            .noneMatch(file -> file.path().equals(preferred))) {
      throw Failure.cannot("--prefer: " + preferred + " is none of the copies.");
    }
    List<List<Passage>> conflicts =
        groups.stream()
            .flatMap(group -> group.merge.conflicts().stream())
            .map(
                conflict ->
                    Stream.concat(
                            conflict.sides().stream().map(Passage::of),
                            conflict.droppedIn().stream()
                                .map(file -> new Passage(file.path(), null, null)))
                        .toList())
            .toList();
    if (groups.isEmpty() || !conflicts.isEmpty()) {
      return new Unified(List.of(), List.of(), conflicts, List.of());
    }
    List<Merged> merged = groups.stream().flatMap(group -> write(group).stream()).toList();
    List<Held> dropped =
        groups.stream()
            .flatMap(group -> group.merge.dropped().stream())
            .filter(held -> held.node().isStatement())
            .toList();
    Set<String> mayGo = dropped.stream().map(held -> held.node().key()).collect(toSet());
    groups.forEach(
        group ->
            loads
                .hosts()
                .forEach(
                    host ->
                        new AgentView(host, group.folder, null)
                            .refuseLoss(change, mayGo::contains)));
    // What only moved is not worth a mention.
    List<Passage> gone =
        dropped.stream()
            .filter(
                held ->
                    groups.stream()
                        .flatMap(group -> group.merge.shared().stream())
                        .noneMatch(kept -> kept.node().key().equals(held.node().key())))
            .map(Passage::of)
            .toList();
    return new Unified(
        merged,
        gone,
        List.of(),
        loads.hosts().stream()
            .map(host -> Tokens.of(new AgentView(host, groups.get(0).folder, null), change))
            .toList());
  }

  private Optional<Group> group(
      String folder, List<MemoryFile> candidates, @Nullable String preferred) {
    String name = PathText.join(folder, AGENTS);
    Optional<MemoryFile> target = HostFiles.of(before).read(name);
    if (candidates.size() > 1) {
      candidates.forEach(MovedFile::refuseIfTooLong);
    }
    List<MemoryFile> copies = copiesAmong(candidates);
    copies.stream()
        .filter(file -> GENERATED.matcher(file.text().content()).find())
        .findFirst()
        .ifPresent(
            file -> {
              throw Failure.refused(
                  file.path()
                      + " says that it is generated, so its copies are not merged. Change its source, or take that note out.");
            });
    List<MemoryFile> files = Stream.concat(target.stream(), copies.stream()).distinct().toList();
    return copies.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Group(
                folder,
                target.map(MemoryFile::path).orElse(name),
                files,
                new CopyMerge(
                    new CopyHistory(before, files), files, target.orElse(null), preferred)));
  }

  /** The first of an agent's main files that has a copy, with all its copies and theirs. */
  private List<MemoryFile> copiesAmong(List<MemoryFile> candidates) {
    for (MemoryFile main : candidates) {
      var copies = new ArrayList<>(List.of(main));
      for (int i = 0; i < copies.size(); i++) {
        MemoryFile file = copies.get(i);
        candidates.stream()
            .filter(other -> !copies.contains(other) && areCopies(file, other))
            .toList()
            .forEach(copies::add);
      }
      if (copies.size() > 1
          && Hosts.locate(main.path())
              .filter(owned -> !owned.place().inside().isEmpty())
              .isEmpty()) {
        return candidates.stream().filter(copies::contains).toList();
      }
    }
    return List.of();
  }

  private boolean areCopies(MemoryFile one, MemoryFile other) {
    CopyText text = CopyText.of(before, one);
    CopyText otherText = CopyText.of(before, other);
    if (Hosts.ownerOf(one.path()).equals(Hosts.ownerOf(other.path()))
        || text.statements().stream().noneMatch(otherText::has)) {
      return false;
    }
    var history = new CopyHistory(before, List.of(one, other));
    return text.overlaps(otherText)
        || (Stream.of(one, other)
                .allMatch(
                    file ->
                        Imports.in(file).stream().noneMatch(found -> found.path().endsWith(AGENTS)))
            && IntStream.range(1, history.steps())
                .anyMatch(step -> history.at(one, step).isOneTextWith(history.at(other, step))));
  }

  private List<Merged> write(Group group) {
    MemoryFile first = group.files.get(0);
    boolean exists = first.path().equals(group.path);
    var text =
        new Assembly(
            group.path,
            first.text().newline(),
            exists ? new MovedFile(before, first).frontMatter() : "");
    group.merge.shared().forEach(held -> text.add(new MovedFile(before, held.file()), held.node()));
    if (!exists || !text.text().strip().equals(first.text().content().strip())) {
      change.archive(group.path, Archive.Shelf.MEMORY, "unify");
      change.put(group.path, text.text());
    }
    List<MovedFile> sources =
        group.files.stream().map(file -> new MovedFile(before, file)).toList();
    List<Merged> merged =
        sources.stream()
            .filter(copy -> !copy.file().path().equals(group.path))
            .map(copy -> trim(group, copy))
            .toList();
    LedgerMove.follow(change, sources, List.of(group.path));
    return merged;
  }

  /** Leaves a copy what is its own, and an import if its agent needs one. */
  private Merged trim(Group group, MovedFile copy) {
    String path = copy.file().path();
    List<Node> left = group.merge.leftIn(copy.file());
    Optional<String> reference = importFor(group, copy.file());
    var text = new Assembly(path, copy.file().text().newline(), copy.frontMatter());
    int titles =
        left.isEmpty()
                || left.get(0).entry().filter(copy.file().document().sections()::isTitle).isEmpty()
            ? 0
            : 1;
    left.subList(0, titles).forEach(node -> text.add(copy, node));
    reference.ifPresent(text::add);
    left.subList(titles, left.size()).forEach(node -> text.add(copy, node));
    long variants = group.merge.variantsIn(copy.file());
    if (variants > 0) {
      change.notice(
          "%s keeps %s that %s has too, with another agent's name, so its agent loads both. Word them for any agent there, and delete them here."
              .formatted(path, Words.count(variants, "passage"), group.path));
    }
    boolean deleted =
        left.isEmpty() && reference.isEmpty() && loads.namesOf(copy.file()).size() == 1;
    change.archive(path, Archive.Shelf.MEMORY, "unify");
    if (deleted) {
      change.delete(path);
    } else {
      change.put(path, text.text());
    }
    return new Merged(
        path, group.path, (int) left.stream().filter(Node::isStatement).count(), deleted);
  }

  /**
   * Empty if the copy's agent finds AGENTS.md by itself, or through an import that the copy keeps.
   */
  private Optional<String> importFor(Group group, MemoryFile copy) {
    String agents = PathText.join(group.folder, AGENTS);
    Snapshot bare = change.now().supposing(copy.path(), "Its own.\n");
    Map<Boolean, List<Host>> byFinding =
        loads.of(copy).stream()
            .map(Load::host)
            .filter(host -> host.followsImportsOf(copy.path()))
            .collect(
                Collectors.partitioningBy(
                    host -> new AgentView(host, group.folder, null).loads(bare, agents)));
    boolean hasOne =
        group.merge.leftIn(copy).stream()
            .flatMap(node -> node.entry().stream())
            .anyMatch(
                entry ->
                    Imports.in(copy).stream()
                        .anyMatch(
                            found ->
                                found.path().equals(agents)
                                    && entry.span().contains(found.span())));
    if (hasOne || byFinding.getOrDefault(false, List.of()).isEmpty()) {
      return Optional.empty();
    }
    String plain = "@" + PathText.relative(PathText.folder(copy.path()), agents);
    // Copilot CLI would load the text twice. It takes no import in bold, and Claude Code does.
    boolean isTwice =
        !byFinding.getOrDefault(true, List.of()).isEmpty()
            && byFinding.getOrDefault(false, List.of()).stream()
                .allMatch(host -> host.imports().before().matcher("**").matches());
    return Optional.of(isTwice ? "**" + plain + "**" : plain);
  }
}
