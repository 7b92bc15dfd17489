package dev.memls.command;

import static java.util.Objects.requireNonNull;

import dev.memls.command.check.Anchors;
import dev.memls.command.check.Audit;
import dev.memls.command.check.Check;
import dev.memls.command.check.ListLoads;
import dev.memls.command.check.Refs;
import dev.memls.command.check.Review;
import dev.memls.command.exchange.Export;
import dev.memls.command.exchange.Import;
import dev.memls.command.recall.Context;
import dev.memls.command.recall.Query;
import dev.memls.command.recall.SuggestTags;
import dev.memls.command.recall.Verify;
import dev.memls.command.session.Handoff;
import dev.memls.command.session.SaveCheckpoint;
import dev.memls.command.setup.Init;
import dev.memls.command.setup.Setup;
import dev.memls.command.shorten.Split;
import dev.memls.command.shorten.Unify;
import dev.memls.command.upkeep.Clean;
import dev.memls.command.upkeep.MapStamp;
import dev.memls.command.upkeep.MapStatus;
import dev.memls.command.upkeep.Purge;
import dev.memls.command.upkeep.Restore;
import dev.memls.command.write.Add;
import dev.memls.command.write.Apply;
import dev.memls.command.write.Confirm;
import dev.memls.command.write.PinAll;
import dev.memls.command.write.Remove;
import dev.memls.command.write.Update;
import dev.memls.engine.Engine;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Every command that the front ends offer. */
public enum UseCase {
  INIT("init", Init.Options.class, Init::run, "Create a store. Never overwrites."),
  SETUP(
      "setup",
      Setup.Options.class,
      Setup::run,
      "Wire memls into the project's agents and git: hooks, MCP and merging."),
  CHECK("check", Check.Options.class, Check::run, "Lint memory files."),
  QUERY("query", Query.Options.class, Query::run, "Find entries by tags or text."),
  CONTEXT(
      "context",
      Context.Options.class,
      Context::run,
      "Print what an agent should know at the start of its work."),
  VERIFY(
      "verify",
      Verify.Options.class,
      Verify::run,
      "Check that fixed questions find the entries that answer them."),
  TAGS(
      "tags",
      SuggestTags.Options.class,
      SuggestTags::run,
      "List the kinds, and suggest tags for a fact."),
  ANCHORS(
      "anchors",
      Anchors.Options.class,
      Anchors::run,
      "List citations and what became of their code."),
  REVIEW(
      "review",
      Review.Options.class,
      Review::run,
      "Go through the entries whose code changed, highest doubt first."),
  AUDIT(
      "audit",
      Audit.Options.class,
      Audit::run,
      "Tell how much is verified, and list what to check next, most suspect first."),
  PIN(
      "pin",
      PinAll.Options.class,
      PinAll::run,
      "Pin the citations that are unpinned and have not drifted."),
  CONFIRM(
      "confirm",
      Confirm.Options.class,
      Confirm::run,
      "Record that passages hold, and pin the code that shows it."),
  REFS("refs", Refs.Options.class, Refs::run, "List the entries that cite some code."),
  LOADS(
      "loads",
      ListLoads.Options.class,
      ListLoads::run,
      "List what an agent loads here, and what it never does."),
  UNIFY(
      "unify",
      Unify.Options.class,
      Unify::run,
      "Make one text, in AGENTS.md, of the copies that agents have."),
  SPLIT(
      "split",
      Split.Options.class,
      Split::run,
      "Move a section to where agents load it only for some paths."),
  MAP_STATUS(
      "map status",
      MapStatus.Options.class,
      (engine, none) -> MapStatus.of(engine.state().readAgain()),
      "Tell whether the repository map is up to date."),
  MAP_STAMP(
      "map stamp",
      MapStamp.Options.class,
      MapStamp::run,
      "Record that the repository map is up to date."),
  CHECKPOINT(
      "checkpoint", SaveCheckpoint.Options.class, SaveCheckpoint::run, "Write CHECKPOINT.md."),
  HANDOFF(
      "handoff",
      Handoff.Options.class,
      (engine, none) -> Handoff.run(engine),
      "Print the prompt with which another agent can resume."),
  ADD("add", Add.Options.class, Add::run, "Add an entry, or replace one."),
  UPDATE("update", Update.Options.class, Update::run, "Change an entry's text, tags or evidence."),
  REMOVE(
      "remove",
      Remove.Options.class,
      Remove::run,
      "Archive an entry's file, and remove the entry."),
  PURGE("purge", Purge.Options.class, Purge::run, "Archive and remove every entry with a tag."),
  CLEAN(
      "clean",
      Clean.Options.class,
      Clean::run,
      "Merge duplicates, compact finished tasks and refresh the summary."),
  APPLY(
      "apply",
      Apply.Options.class,
      Apply::run,
      "Make several changes as one: all of them or none."),
  RESTORE(
      "restore", Restore.Options.class, Restore::run, "List the archived changes, or undo one."),
  IMPORT(
      "import",
      Import.Options.class,
      Import::run,
      "Take in memory from Columbus, Fusion, LWC or a backup."),
  EXPORT(
      "export",
      Export.Options.class,
      Export::run,
      "Write memory for Columbus or Fusion, or as a backup.");

  private final String words;
  private final Class<? extends Record> options;

  @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
  private final BiFunction<Engine, Record, Result> action;

  private final String summary;

  <O extends Record> UseCase(
      String words, Class<O> options, BiFunction<Engine, O, Result> action, String summary) {
    this.words = words;
    this.options = options;
    this.action = (engine, given) -> action.apply(engine, options.cast(given));
    this.summary = summary;
  }

  /** As typed on a command line, such as {@code map stamp}. */
  public String words() {
    return words;
  }

  /** As LSP names it, such as {@code memls.mapStamp}. */
  public String id() {
    String[] parts = words.split(" ", 2);
    String rest =
        parts.length == 1 ? "" : Character.toUpperCase(parts[1].charAt(0)) + parts[1].substring(1);
    return "memls." + parts[0] + rest;
  }

  public Class<? extends Record> options() {
    return options;
  }

  /** The components of {@link #options} that are documented for users, in order. */
  public Map<RecordComponent, Option> parameters() {
    var parameters = new LinkedHashMap<RecordComponent, Option>();
    for (RecordComponent component : options.getRecordComponents()) {
      Option option = component.getAnnotation(Option.class);
      if (option != null) {
        parameters.put(component, option);
      }
    }
    return parameters;
  }

  public String summary() {
    return summary;
  }

  /** {@code given} is a record of the class {@link #options}. */
  public Result run(Engine project, Record given) {
    project.state().beginCommand();
    Engine engine = given instanceof ScopeOptions scoped ? Writes.target(project, scoped) : project;
    Result result = action.apply(engine, given);
    if (!(result instanceof Written<?>)) {
      project.judge().keepMatchedPins(project.snapshot());
    }
    return result;
  }

  /** Whether it can change files. Every such command has a dry run. */
  public boolean mayWrite() {
    return Stream.of(options.getRecordComponents())
        .anyMatch(option -> option.getName().equals("dryRun"));
  }

  /** An option's name in JSON. A word that Java reserves cannot be that of its component. */
  public static String nameOf(RecordComponent component) {
    String name = requireNonNull(component.getAnnotation(Option.class)).name();
    return name.isEmpty() ? component.getName() : name;
  }
}
