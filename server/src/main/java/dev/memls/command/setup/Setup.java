package dev.memls.command.setup;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.memls.change.Editor;
import dev.memls.change.SettingsWriter;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.command.Written;
import dev.memls.engine.Engine;
import dev.memls.git.Repo;
import dev.memls.host.Host;
import dev.memls.host.hook.HookFormat;
import dev.memls.platform.Failure;
import dev.memls.project.Loads;
import dev.memls.project.Roots;
import dev.memls.project.Snapshot;
import dev.memls.text.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Wires memls into a project's agents and its git repository, or takes it out again. */
public final class Setup {
  private static final String GIT = "git";

  /** Options of {@code setup}. */
  public record Options(
      @Option(
              value =
                  "claude, codex, cursor, gemini, copilot, opencode or git. The default is those that the project shows signs of.",
              label = "HOST",
              positional = true)
          List<String> hosts,
      @Option("Take out what setup put in.") boolean remove,
      @Option(Option.DRY_RUN) boolean dryRun) {}

  /** A file that was left alone, and why. */
  public record Left(String file, String why) {}

  /** What was set up or taken out, and the files that this {@code changed}. */
  public record Done(
      List<String> hosts,
      boolean removed,
      @JsonIgnore List<String> changed,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Left> left)
      implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      String named = String.join(", ", hosts);
      if (changed.isEmpty()) {
        return !left.isEmpty()
            ? "Nothing was changed."
            : removed
                ? "There is nothing to take out."
                : "memls is set up already for " + named + ".";
      }
      return (removed ? "Took memls out of " : "Set memls up for " + named + ", in ")
          + changed.stream().map(place).collect(joining(", "))
          + ".";
    }

    @Override
    public List<String> remarks() {
      return left.stream().map(one -> one.file + " was left alone: " + one.why).toList();
    }

    @Override
    public boolean failed() {
      return !left.isEmpty();
    }
  }

  private final Snapshot snapshot;
  private final boolean remove;
  private final SettingsWriter files;
  private final Originals originals;
  private final Rewriter rewriter;
  private final List<Left> left = new ArrayList<>();
  private final List<String> notices = new ArrayList<>();

  private Setup(Engine engine, boolean remove) {
    this.snapshot = engine.state().readAgain();
    this.remove = remove;
    this.files = new SettingsWriter(engine.project(), engine.editor());
    this.originals = new Originals(new SettingsWriter(engine.project(), Editor.NONE));
    this.rewriter = new Rewriter(files, originals, remove);
  }

  public static Written<Done> run(Engine engine, Options options) {
    var setup = new Setup(engine, options.remove);
    List<String> hosts = setup.hosts(Arguments.split(options.hosts));
    hosts.forEach(
        host ->
            HookFormat.of(host).ifPresentOrElse(format -> setup.agent(host, format), setup::git));
    if (!options.remove) {
      Launcher.link(setup.files).ifPresent(setup.notices::add);
    }
    if (!options.dryRun) {
      setup.files.write(folder -> !options.remove || setup.originals.hadFolder(folder));
      setup.originals.save();
    }
    List<String> paths = setup.files.paths();
    return new Written<>(
        new Done(hosts, options.remove, paths, setup.left),
        null,
        paths,
        !options.dryRun,
        options.dryRun ? setup.files.diff() : null,
        paths.isEmpty() || options.remove ? List.of() : setup.notices);
  }

  private List<String> hosts(List<String> named) {
    List<String> all = Stream.concat(HookFormat.IDS.stream(), Stream.of(GIT)).toList();
    named.stream()
        .filter(host -> !all.contains(host))
        .findFirst()
        .ifPresent(
            host -> {
              throw Failure.cannot(
                  "setup knows no \"%s\".%s It takes %s."
                      .formatted(host, Spelling.suggestion(host, all), String.join(", ", all)));
            });
    if (Roots.isNoProject(snapshot.root())) {
      throw Failure.cannot(
          "Run setup in a project. " + snapshot.root() + " is a home or root folder.");
    }
    List<String> used = Loads.of(snapshot).hosts().stream().map(Host::id).toList();
    List<String> hosts =
        !named.isEmpty()
            ? named
            : all.stream()
                .filter(
                    host ->
                        host.equals(GIT)
                            ? snapshot.disk().repo().isPresent()
                            : remove || used.contains(host))
                .toList();
    String choose =
        "This project shows no sign of an agent with hooks. Name yours: "
            + String.join(", ", HookFormat.IDS)
            + ".";
    if (hosts.isEmpty()) {
      throw Failure.cannot(choose);
    }
    if (named.isEmpty() && hosts.equals(List.of(GIT))) {
      notices.add(choose);
    }
    return hosts;
  }

  private void agent(String host, HookFormat format) {
    var agent = new AgentSetup(format, snapshot.disk());
    String hooks = snapshot.disk().peekSource(format.hooksFile()).text().orElse("");
    agent
        .rewrites(!agent.hasOwnHook(hooks))
        .forEach(
            (path, rewrite) ->
                attempt(snapshot.root().resolve(path), file -> rewriter.apply(file, rewrite)));
    String skill = AuditSkill.pathFor(host);
    if (!remove || !isSkillShared(skill)) {
      attempt(
          snapshot.root().resolve(skill),
          file ->
              rewriter.apply(
                  file,
                  Rewriter.Rewrite.ofWholeFile(AuditSkill.text(), rewriter.text(file).isEmpty())));
    }
    notices.add(format.activation());
  }

  /** Whether another agent that reads it is still set up. */
  private boolean isSkillShared(String skill) {
    return HookFormat.IDS.stream()
        .filter(other -> AuditSkill.pathFor(other).equals(skill))
        .map(other -> new AgentSetup(HookFormat.of(other).orElseThrow(), snapshot.disk()))
        .anyMatch(other -> other.hasOwnHook(plannedText(other.format().hooksFile())));
  }

  private String plannedText(String path) {
    try {
      return rewriter.text(snapshot.root().resolve(path));
    } catch (Failure e) {
      return "";
    }
  }

  private void git() {
    Repo repo = snapshot.requireRepo("setup git");
    var merge = new MergeSetup(rewriter);
    var hook = new CommitHook(rewriter, repo, snapshot.root());
    attempt(
        snapshot.root().resolve(".gitattributes"),
        file -> merge.attributes(file, snapshot.store().folder()));
    if (!remove || !hook.servesOthers()) {
      attempt(repo.commonFolder().resolve("config"), merge::driver);
    }
    // A hook that is a link is put aside and not written through, so only its folder must be ours.
    if (remove) {
      attempt(hook.file(), hook.folder(), hook::remove);
    } else {
      attempt(hook.file(), hook.folder(), hook::add);
    }
  }

  private void attempt(Path file, Consumer<Path> change) {
    attempt(file, file, () -> change.accept(file));
  }

  /** A link or a setting may lead out of the project, to a file that serves others too. */
  private void attempt(Path file, Path written, Runnable change) {
    Stream<Path> own =
        Stream.concat(
            Stream.of(snapshot.root()),
            snapshot.disk().repo().stream()
                .flatMap(repo -> Stream.of(repo.top(), repo.commonFolder())));
    try {
      if (own.map(Roots::real).noneMatch(Roots.real(written)::startsWith)) {
        throw Failure.refused("it lies outside the project.");
      }
      change.run();
    } catch (Failure e) {
      left.add(new Left(snapshot.project().pathOf(file), e.getMessage()));
    }
  }
}
