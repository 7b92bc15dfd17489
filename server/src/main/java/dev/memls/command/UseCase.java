package dev.memls.command;

/** Every command that the front ends offer. */
public enum UseCase {
  INIT("init", Init.Options.class, "Create a store. Never overwrites."),
  CHECK("check", Check.Options.class, "Lint memory files."),
  QUERY("query", Query.Options.class, "Find entries by tags or text."),
  CONTEXT(
      "context",
      Context.Options.class,
      "Print what an agent should know at the start of its work."),
  VERIFY(
      "verify",
      Verify.Options.class,
      "Check that fixed questions find the entries that answer them."),
  TAGS("tags", SuggestTags.Options.class, "List the kinds, and suggest tags for a fact."),
  ANCHORS("anchors", Anchors.Options.class, "List citations and what became of their code."),
  PIN("pin", PinAll.Options.class, "Pin the citations that are unpinned and have not drifted."),
  CONFIRM(
      "confirm",
      Confirm.Options.class,
      "Pin one reviewed entry's citations to the code as it is now."),
  REFS("refs", Refs.Options.class, "List the entries that cite some code."),
  MAP_STATUS(
      "map status", MapStatus.Options.class, "Tell whether the repository map is up to date."),
  MAP_STAMP("map stamp", MapStamp.Options.class, "Record that the repository map is up to date."),
  CHECKPOINT("checkpoint", SaveCheckpoint.Options.class, "Write CHECKPOINT.md."),
  HANDOFF(
      "handoff", Handoff.Options.class, "Print the prompt with which another agent can resume."),
  ADD("add", Add.Options.class, "Add an entry, or replace one."),
  UPDATE("update", Update.Options.class, "Change an entry's text, tags or evidence."),
  REMOVE("remove", Remove.Options.class, "Archive an entry's file, and remove the entry."),
  PURGE("purge", Purge.Options.class, "Archive and remove every entry with a tag."),
  CLEAN(
      "clean",
      Clean.Options.class,
      "Merge duplicates, compact finished tasks and refresh the summary."),
  APPLY("apply", Apply.Options.class, "Make several changes as one: all of them or none."),
  RESTORE("restore", Restore.Options.class, "List the archives, or bring one back."),
  IMPORT("import", Import.Options.class, "Take in memory from Columbus, Fusion, LWC or a backup."),
  EXPORT("export", Export.Options.class, "Write memory for Columbus or Fusion, or as a backup.");

  private final String words;
  private final Class<? extends Record> options;
  private final String summary;

  UseCase(String words, Class<? extends Record> options, String summary) {
    this.words = words;
    this.options = options;
    this.summary = summary;
  }

  /** As typed on a command line, such as {@code map stamp}. */
  public String words() {
    return words;
  }

  /** As LSP names it, such as {@code memls.mapStamp}. */
  public String id() {
    int space = words.indexOf(' ');
    return "memls."
        + (space < 0
            ? words
            : words.substring(0, space)
                + Character.toUpperCase(words.charAt(space + 1))
                + words.substring(space + 2));
  }

  public Class<? extends Record> options() {
    return options;
  }

  public String summary() {
    return summary;
  }

  /** {@code given} is a record of the class {@link #options}. */
  public Result run(Engine project, Record given) {
    Engine engine = given instanceof Scoped scoped ? project.writable(scoped.scope()) : project;
    return switch (this) {
      case INIT -> Init.run(engine, (Init.Options) given);
      case CHECK -> Check.run(engine, (Check.Options) given);
      case QUERY -> Query.run(engine, (Query.Options) given);
      case CONTEXT -> Context.run(engine, (Context.Options) given);
      case VERIFY -> Verify.run(engine, (Verify.Options) given);
      case IMPORT -> Import.run(engine, (Import.Options) given);
      case EXPORT -> Export.run(engine, (Export.Options) given);
      case TAGS -> SuggestTags.run(engine, (SuggestTags.Options) given);
      case ANCHORS -> Anchors.run(engine, (Anchors.Options) given);
      case PIN -> PinAll.run(engine, (PinAll.Options) given);
      case CONFIRM -> Confirm.run(engine, (Confirm.Options) given);
      case REFS -> Refs.run(engine, (Refs.Options) given);
      case MAP_STATUS -> MapStatus.of(engine.project().refresh());
      case MAP_STAMP -> MapStamp.run(engine, (MapStamp.Options) given);
      case CHECKPOINT -> SaveCheckpoint.run(engine, (SaveCheckpoint.Options) given);
      case HANDOFF -> Handoff.run(engine);
      case ADD -> Add.run(engine, (Add.Options) given);
      case UPDATE -> Update.run(engine, (Update.Options) given);
      case REMOVE -> Remove.run(engine, (Remove.Options) given);
      case PURGE -> Purge.run(engine, (Purge.Options) given);
      case CLEAN -> Clean.run(engine, (Clean.Options) given);
      case APPLY -> Apply.run(engine, (Apply.Options) given);
      case RESTORE -> Restore.run(engine, (Restore.Options) given);
    };
  }
}
