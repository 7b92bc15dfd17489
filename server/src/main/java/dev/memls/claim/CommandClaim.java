package dev.memls.claim;

import static java.util.stream.Collectors.toSet;

import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Source;
import dev.memls.code.manifest.task.Definition;
import dev.memls.code.manifest.task.Lookup;
import dev.memls.code.manifest.task.TaskUse;
import dev.memls.code.manifest.task.TaskUse.Kind;
import dev.memls.code.manifest.task.Tool;
import dev.memls.text.PathText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A manifest defines the script, target or the like that a command runs.
 *
 * @param folders where the command may be meant to run. With none, any folder will do.
 */
public record CommandClaim(TaskUse use, List<String> folders) implements Claim {
  @Override
  public Kind kind() {
    return Kind.COMMAND;
  }

  /** Most programs that a command starts are not the project's own. */
  @Override
  public boolean isFaint() {
    return use.tool() == Tool.ENTRY_POINT;
  }

  private List<Lookup> lookUp(CodeVersion code) {
    return folders.isEmpty()
        ? List.of(code.manifests().findAnywhere(use))
        : folders.stream().map(folder -> code.manifests().find(use, folder)).toList();
  }

  Stream<Definition> definitions(CodeVersion code) {
    return lookUp(code).stream()
        .flatMap(
            found ->
                found instanceof Lookup.Defined defined
                    ? Stream.of(defined.definition())
                    : Stream.empty())
        .distinct();
  }

  private Stream<Definition> others(CodeVersion code) {
    return lookUp(code).stream()
        .flatMap(
            found ->
                found instanceof Lookup.Absent absent ? absent.others().stream() : Stream.empty())
        .distinct();
  }

  private static CodePlace place(CodeVersion code, Definition definition) {
    return code.source(definition.path())
        .map(source -> CodePlace.line(source, definition.line()))
        .orElse(CodePlace.whole(definition.path()));
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return definitions(code).map(definition -> place(code, definition)).toList();
  }

  @Override
  public Set<String> restsOn(CodeVersion code) {
    return Stream.concat(
            definitions(code).map(Definition::path),
            lookUp(code).stream().flatMap(found -> found.consulted().stream()))
        .collect(toSet());
  }

  @Override
  public boolean isRefutedBy(CodeVersion code) {
    return lookUp(code).stream().allMatch(Lookup.Absent.class::isInstance);
  }

  @Override
  public Optional<Breakage> explain(EndingChange change) {
    Definition old = definitions(change.before()).findFirst().orElseThrow();
    if (isStillWritten(old, change.now()) || onlyWraps(old, change.now())) {
      return Optional.empty();
    }
    String problem =
        use.kind() == TaskUse.Kind.MODULE
            ? "The module `%s` is no longer in the build.".formatted(use.name())
            : "The %s `%s` is no longer in %s."
                .formatted(use.kind().noun(), use.name(), old.path());
    Optional<Breakage> renamed =
        successor(old, change)
            .map(next -> Breakage.replaced(problem, next.name(), place(change.now(), next)));
    return Optional.of(
        renamed
            .or(
                () ->
                    movedTo(change)
                        .map(
                            next ->
                                Breakage.gone(
                                    problem,
                                    "moved it to " + next.path(),
                                    place(change.now(), next))))
            .orElse(Breakage.removed(problem)));
  }

  /**
   * A script that its file still has, and that the change only put out of reach, may be reached in
   * a way that is not read.
   */
  private boolean isStillWritten(Definition old, CodeVersion now) {
    if (use.kind() == TaskUse.Kind.MODULE
        || use.kind() == TaskUse.Kind.PACKAGE
        || use.selectors().containsKey(TaskUse.Selector.FILE)) {
      return false;
    }
    var alone = new TaskUse(use.word(), use.offset(), use.tool(), use.kind(), use.name(), Map.of());
    return !use.selectors().isEmpty()
        && now.manifests().find(alone, PathText.folder(old.path())) instanceof Lookup.Defined;
  }

  /** With {@code "cdk": "cdk"} gone, {@code pnpm cdk} runs the same program by itself. */
  private boolean onlyWraps(Definition old, CodeVersion now) {
    return use.selectors().containsKey(TaskUse.Selector.OR_PROGRAM)
        && old.body().split(" ", 2)[0].equals(use.name())
        && now.has(old.path());
  }

  /** The one new name that runs the same, or else the one that holds or is held by the old name. */
  private Optional<Definition> successor(Definition old, EndingChange change) {
    List<Definition> added =
        others(change.after())
            .filter(other -> named(other.name()).proof(change.before()).isEmpty())
            .toList();
    List<Definition> same =
        added.stream()
            .filter(other -> !old.body().isBlank() && other.body().equals(old.body()))
            .toList();
    List<Definition> likely =
        same.isEmpty()
            ? added.stream()
                .filter(
                    other -> other.name().contains(old.name()) || old.name().contains(other.name()))
                .toList()
            : same;
    return likely.size() == 1
        ? named(likely.get(0).name()).definitions(change.now()).findFirst()
        : Optional.empty();
  }

  private Optional<Definition> movedTo(EndingChange change) {
    var anywhere = new CommandClaim(use, List.of());
    return anywhere
        .definitions(change.now())
        .filter(
            now ->
                anywhere
                        .definitions(change.after())
                        .anyMatch(then -> then.path().equals(now.path()))
                    && change
                        .before()
                        .text(now.path())
                        .filter(text -> text.contains(use.name()))
                        .isEmpty())
        .findFirst();
  }

  private CommandClaim named(String name) {
    return new CommandClaim(use.named(name), folders);
  }

  @Override
  public boolean mayBeProvedBy(Source source) {
    return source.content().contains(use.name().substring(use.name().lastIndexOf(':') + 1));
  }
}
