package dev.memls.command.shorten;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.memls.change.Archive;
import dev.memls.change.Change;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.command.Writes;
import dev.memls.command.Written;
import dev.memls.engine.Engine;
import dev.memls.host.Host;
import dev.memls.host.Hosts;
import dev.memls.host.layout.FileKind;
import dev.memls.host.layout.Folder;
import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.PassageTree.Node;
import dev.memls.memory.Sections;
import dev.memls.platform.Failure;
import dev.memls.project.HostFiles;
import dev.memls.project.Loads;
import dev.memls.project.Snapshot;
import dev.memls.text.Markdown;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import dev.memls.text.Spelling;
import dev.memls.text.Text;
import dev.memls.text.Words;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves a section to where each agent loads it only for some paths. */
public final class Split {
  private static final Pattern ANCHOR_LINK = Pattern.compile("\\]\\(#([^)\\s]++)\\)");
  private static final int MOST_NAMED = 5;

  /** Options of {@code split}. */
  public record Options(
      @Option(
              value = "The section, as in CLAUDE.md#testing. \"loads --sections\" lists them.",
              label = "FILE#SECTION",
              positional = true,
              kind = Option.Kind.PATH)
          @Nullable String section,
      @Option(
              value = "The files that it is for, as globs from the root. Quote them.",
              label = "GLOB",
              takesSeveral = true)
          List<String> paths,
      @Option(Option.DRY_RUN) boolean dryRun) {}

  /** A file that has the section now, and the agents that it is there for. */
  public record Destination(String file, List<String> hosts) {}

  /**
   * Where a section went.
   *
   * @param from its file, and any copy that had it too
   * @param tokens at each agent's start
   * @param tokensThere once it works on one of the paths
   */
  public record Moved(
      String section,
      List<String> from,
      List<Destination> to,
      List<Tokens> tokens,
      List<Tokens> tokensThere)
      implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return "Moved \"%s\" from %s to:\n"
              .formatted(section, from.stream().map(place).collect(joining(" and ")))
          + to.stream()
              .map(
                  one ->
                      "  %s, for %s\n"
                          .formatted(
                              place.apply(one.file),
                              one.hosts.stream()
                                  .flatMap(id -> Hosts.withId(id).stream())
                                  .map(Host::name)
                                  .collect(joining(", "))))
              .collect(joining())
          + Tokens.table("Tokens at the start", tokens)
          + "\n"
          + Tokens.table("Tokens for those paths", tokensThere);
    }

    @Override
    public boolean belongsInPreview() {
      return true;
    }
  }

  private final Change change;
  private final Snapshot before;
  private final Loads loads;
  private final MovedFile source;
  private final Node heading;
  private final PathScope scope;

  private Split(Change change, Options options) {
    this.change = change;
    this.before = change.base();
    this.loads = Loads.of(before);
    String[] parts =
        Arguments.required(options.section, "FILE#SECTION").split("#++(?![^#]*/[^#]*#)", 2);
    String path = Arguments.path(before, parts[0]);
    this.source =
        new MovedFile(
            before,
            HostFiles.of(before)
                .read(path)
                .orElseThrow(() -> Failure.cannot("There is no file " + path + ".")));
    this.heading = heading(source, parts.length < 2 ? "" : parts[1]);
    this.scope = new PathScope(before, options.paths);
  }

  public static Written<Moved> run(Engine engine, Options options) {
    return Writes.land(engine, options.dryRun, change -> new Split(change, options).plan());
  }

  private static Node heading(MovedFile source, String wanted) {
    Map<String, Entry> anchors = source.file().document().sections().byAnchor();
    Entry found = anchors.getOrDefault(wanted, anchors.get(Sections.anchor(wanted)));
    if (found == null) {
      throw Failure.cannot(
          "%s has no section \"%s\".%s \"memls loads --sections\" lists them."
              .formatted(
                  source.file().path(), wanted, Spelling.suggestion(wanted, anchors.keySet())));
    }
    return source
        .tree()
        .all()
        .filter(
            node ->
                node.entry().filter(entry -> entry.span().equals(found.span())).isPresent()
                    && !node.children().isEmpty())
        .findFirst()
        .orElseThrow(
            () ->
                Failure.cannot(
                    "\"%s\" is the title of %s, or has nothing under it."
                        .formatted(found.safeText(), source.file().path())));
  }

  private Moved plan() {
    Map<MovedFile, Node> sources = withCopies();
    List<Host> hosts =
        loads.hosts().stream()
            .filter(
                host ->
                    scope
                        .views(host)
                        .anyMatch(
                            view ->
                                sources.keySet().stream()
                                    .anyMatch(from -> view.loads(before, from.file().path()))))
            // A nested file often serves several agents, which then need no rule.
            .sorted(comparing(host -> host.scopeHeader(scope.globs()).isPresent()))
            .toList();
    if (hosts.isEmpty()) {
      throw Failure.refused(
          "No agent loads " + source.file().path() + " by itself for those paths.");
    }
    sources.forEach((from, section) -> cutOut(from, section, ""));
    var written = new LinkedHashSet<String>();
    for (Host host : hosts) {
      if (!scope
          .views(host)
          .allMatch(view -> written.stream().anyMatch(path -> view.loads(change.now(), path)))) {
        written.addAll(
            host.scopeHeader(scope.globs()).isPresent() ? List.of(addRule(host)) : addNested(host));
      }
    }
    hosts.stream()
        .filter(host -> !host.loadsOnItsWay())
        .forEach(host -> leavePointer(host, sources));
    refuseLoss(written);
    noteCutAnchors();
    LedgerMove.follow(change, List.copyOf(sources.keySet()), written);
    return new Moved(
        title(),
        sources.keySet().stream().map(from -> from.file().path()).toList(),
        written.stream()
            .map(
                path ->
                    new Destination(
                        path,
                        hosts.stream()
                            .filter(
                                host ->
                                    scope
                                        .views(host)
                                        .anyMatch(view -> view.loads(change.now(), path)))
                            .map(Host::id)
                            .toList()))
            .toList(),
        loads.hosts().stream()
            .map(
                host ->
                    Tokens.of(
                        new AgentView(host, Loads.folderServed(source.file().path()), null),
                        change))
            .toList(),
        loads.hosts().stream()
            .map(host -> Tokens.of(scope.views(host).findFirst().orElseThrow(), change))
            .toList());
  }

  private String title() {
    return heading.entry().orElseThrow().safeText();
  }

  /** Another agent's copy of the section goes too, or the two files would part. */
  private Map<MovedFile, Node> withCopies() {
    var sources = new LinkedHashMap<>(Map.of(source, heading));
    List<String> keys = heading.all().map(Node::key).toList();
    for (MemoryFile other : loads.instructionsBeside(source.file())) {
      var copy = new MovedFile(before, other);
      copy.tree()
          .all()
          .filter(
              node ->
                  node.key().equals(heading.key())
                      && node.all().map(Node::key).toList().equals(keys))
          .findFirst()
          .ifPresent(section -> sources.put(copy, section));
    }
    return sources;
  }

  private void cutOut(MovedFile from, Node section, String pointer) {
    Text text = from.file().text();
    int end = section.all().mapToInt(Node::end).max().orElseThrow();
    String above = text.content().substring(0, text.lineStart(section.gap()));
    String below = text.content().substring(text.lineStart(end));
    if (!pointer.isEmpty()) {
      above =
          text.content().substring(0, text.lineStart(section.end()))
              + text.newline()
              + pointer
              + text.newline();
    }
    String left = above + (above.isEmpty() ? below.replaceFirst("\\A\\R++", "") : below);
    var rest = new Assembly(from.file().path(), text.newline(), left);
    definitionsUsedIn(left, section.all()).forEach(definition -> rest.add(from, definition));
    change.archive(from.file().path(), Archive.Shelf.MEMORY, "split");
    change.put(from.file().path(), rest.text());
  }

  /**
   * Beside a nested file if the agent looks there, so that what the section says is read from the
   * same folder.
   */
  private String addRule(Host host) {
    Folder rules =
        host.folders().stream()
            .filter(folder -> folder.kind() == FileKind.RULE && !isFile(folder.path()))
            .findFirst()
            .orElseThrow();
    String served = Loads.folderServed(source.file().path());
    String name = Optional.of(Words.slug(title())).filter(not(String::isEmpty)).orElse("section");
    for (String base : scope.liesIn(served) ? List.of(served, "") : List.of("")) {
      String stem = PathText.join(PathText.join(base, rules.path()), name);
      String ending = rules.ending().isEmpty() ? ".md" : rules.ending();
      String path =
          IntStream.iterate(1, number -> number + 1)
              .mapToObj(number -> stem + (number == 1 ? "" : "-" + number) + ending)
              .filter(not(change::exists))
              .findFirst()
              .orElseThrow();
      String header = host.scopeHeader(scope.globsFrom(base)).orElseThrow();
      String text =
          sectionAt(
              path,
              header.isEmpty()
                  ? ""
                  : ("---\n" + header + "\n---\n").replace("\n", source.file().text().newline()));
      Snapshot tried = change.now().supposing(path, text);
      if (base.isEmpty() || scope.views(host).allMatch(view -> view.loads(tried, path))) {
        change.put(path, text);
        return path;
      }
    }
    throw new IllegalStateException("The root is always taken.");
  }

  private boolean isFile(String path) {
    return before.exists(path) && !before.disk().isFolder(path);
  }

  private List<String> addNested(Host host) {
    List<String> paths = nestedFiles(host);
    for (String path : paths) {
      if (path.equals(source.file().path())) {
        throw Failure.refused(
            "%s can load a text only for a whole folder, and %s is the file for that folder already."
                .formatted(host.name(), path));
      }
      String start =
          change
              .file(path)
              .map(file -> file.text().content().stripTrailing() + file.text().newline())
              .orElse("");
      change.archive(path, Archive.Shelf.MEMORY, "split");
      change.put(path, sectionAt(path, start));
    }
    return paths;
  }

  private List<String> nestedFiles(Host host) {
    return scope.folders(host).stream()
        .map(folder -> PathText.join(folder, host.nestedFile()))
        .map(path -> HostFiles.of(before).read(path).map(MemoryFile::path).orElse(path))
        .toList();
  }

  private String sectionAt(String path, String start) {
    var text =
        new Assembly(
            path,
            start.isEmpty() ? source.file().text().newline() : new Text(start).newline(),
            start);
    Stream.concat(heading.ancestors().stream(), heading.all())
        .forEach(node -> text.add(source, node));
    Stream<Node> outside = source.tree().all().filter(node -> !node.ancestors().contains(heading));
    definitionsUsedIn(text.text().substring(start.length()), outside)
        .forEach(definition -> text.add(source, definition));
    return text.text();
  }

  /** Those of the nodes that say where a reference link of a text leads. */
  private static List<Node> definitionsUsedIn(String text, Stream<Node> nodes) {
    String lower = text.toLowerCase(Locale.ROOT);
    return nodes
        .filter(
            node ->
                node.is(Entry.Shape.LINK_DEFINITION)
                    && lower.contains(node.key().substring(0, node.key().indexOf(']') + 1)))
        .toList();
  }

  /** An anchor cannot lead to another file, so these need the user's hand. */
  private void noteCutAnchors() {
    MemoryFile file = source.file();
    Span section = file.document().sections().of(heading.entry().orElseThrow());
    Map<String, Entry> anchors = file.document().sections().byAnchor();
    List<String> cut =
        ANCHOR_LINK
            .matcher(file.text().content())
            .results()
            .filter(
                link ->
                    Optional.ofNullable(anchors.get(link.group(1)))
                        .filter(to -> section.contains(to.span()) != section.contains(link.start()))
                        .isPresent())
            .map(link -> "#" + link.group(1))
            .distinct()
            .toList();
    if (!cut.isEmpty()) {
      change.notice(
          "Links to "
              + Words.list(cut, MOST_NAMED)
              + " now cross from one file to another. Put the file's path before each.");
    }
  }

  /** For an agent that loads a nested file only if it is started in that folder. */
  private void leavePointer(Host host, Map<MovedFile, Node> sources) {
    sources.forEach(
        (from, section) -> {
          if (scope.views(host).anyMatch(view -> view.loads(before, from.file().path()))) {
            cutOut(
                from,
                section,
                nestedFiles(host).stream()
                    .map(
                        path ->
                            "Before you work in %s, read %s."
                                .formatted(
                                    Markdown.code(PathText.folder(path) + "/"),
                                    Markdown.code(path)))
                    .collect(joining(" ")));
            change.notice(
                "%s loads a nested file by itself only if it is started there, so a line in %s points to it."
                    .formatted(host.name(), from.file().path()));
          }
        });
  }

  private void refuseLoss(Set<String> written) {
    Set<String> moved = heading.all().map(Node::key).collect(toSet());
    for (Host host : loads.hosts()) {
      new AgentView(host, "", null).refuseLoss(change, moved::contains);
      // A path that was written anew makes another key, so the file must stand in for it.
      // An agent that has a pointer reads that file whole.
      scope
          .views(host)
          .forEach(
              view ->
                  view.refuseLoss(
                      change,
                      key ->
                          moved.contains(key)
                              && view.loads(change.now()).stream()
                                  .anyMatch(
                                      load ->
                                          written.contains(load.file().path())
                                              && (load.reach() == Integer.MAX_VALUE
                                                  || !host.loadsOnItsWay()))));
    }
  }
}
