package dev.memls.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.memls.command.Result;
import dev.memls.command.UseCase;
import dev.memls.command.check.Check;
import dev.memls.engine.Engine;
import dev.memls.platform.Failure;
import dev.memls.platform.Json;
import dev.memls.project.Roots;
import dev.memls.text.Words;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The few commands that an agent needs. Their schemas are part of every request to the model, so
 * only an option that its name leaves unclear is explained, in the tool's one description.
 */
enum Tools {
  QUERY(
      UseCase.QUERY,
      Effect.READS,
      "Search the project's memory, before exploring code. A nearest result is weak."),
  CONTEXT(UseCase.CONTEXT, Effect.READS, "What to know before the task in text."),
  ADD(
      UseCase.ADD,
      Effect.REPLACES,
      "Remember a lasting fact. tags: one kind:X, and area:X. evidence: PATH#NAME or PATH:LINES."),
  UPDATE(
      UseCase.UPDATE,
      Effect.REPLACES,
      "Correct an entry, by handle or FILE:LINE. With confirm, vouch for it too."),
  REMOVE(UseCase.REMOVE, Effect.REPLACES, "Remove an entry that no longer holds. It is archived."),
  CHECK(UseCase.CHECK, Effect.READS, "Lint memory against the code. since: a git revision."),
  FIX(UseCase.CHECK, Effect.MENDS, "Make check's safe fixes."),
  REVIEW(UseCase.REVIEW, Effect.READS, "Facts whose code changed, with diffs."),
  AUDIT(UseCase.AUDIT, Effect.READS, "Unverified passages, to correct or confirm."),
  REFS(UseCase.REFS, Effect.READS, "Facts that rest on a file, before you change it."),
  CONFIRM(
      UseCase.CONFIRM,
      Effect.REPLACES,
      "Vouch for an entry after reading its code. Give evidence, or seen from review, or instruction if no code can make it false."),
  CHECKPOINT(UseCase.CHECKPOINT, Effect.REPLACES, "Save state for the next session."),
  MAP(UseCase.MAP_STATUS, Effect.MENDS, "Is REPO_MAP.md current? Stamp it once it is.");

  /** What a tool can do to the files, by which an agent decides whether to ask its user. */
  private enum Effect {
    READS,
    /** It writes, and nothing that anyone said is lost or changed. */
    MENDS,
    REPLACES
  }

  /** Options that matter only to a person at a terminal, or to a pull request. */
  private static final Set<String> UNLISTED = Set.of("strict", "failOn", "uncounted", "staged");

  private static final List<String> ACTIONS = List.of("status", "stamp");

  private final UseCase useCase;
  private final Effect effect;
  private final String description;

  Tools(UseCase useCase, Effect effect, String description) {
    this.useCase = useCase;
    this.effect = effect;
    this.description = description;
  }

  McpSchema.Tool describe() {
    var properties = new LinkedHashMap<String, Object>();
    useCase
        .parameters()
        .keySet()
        .forEach(option -> properties.put(UseCase.nameOf(option), schema(option.getType())));
    properties.keySet().removeIf(this::isUnlisted);
    if (this == MAP) {
      properties.put("action", Map.of("type", "string", "enum", ACTIONS));
    }
    var schema = new LinkedHashMap<String, Object>(Map.of("type", "object"));
    schema.put("properties", properties);
    Stream.of("entry", "file", this == ADD ? "text" : "")
        .filter(properties::containsKey)
        .forEach(required -> schema.put("required", List.of(required)));
    return McpSchema.Tool.builder(name().toLowerCase(Locale.ROOT), schema)
        .description(description)
        .annotations(
            McpSchema.ToolAnnotations.builder()
                .readOnlyHint(effect == Effect.READS)
                .destructiveHint(effect == Effect.REPLACES)
                .openWorldHint(false)
                .build())
        .build();
  }

  private boolean isUnlisted(String option) {
    return UNLISTED.contains(option)
        || (this == CHECK && option.equals("notes"))
        || (this == FIX && !option.equals("paths"));
  }

  private static Map<String, Object> schema(Class<?> type) {
    if (type.isEnum()) {
      return Map.of("type", "string", "enum", Words.ofConstants(type));
    }
    if (type == List.class) {
      return Map.of("type", "array", "items", Map.of("type", "string"));
    }
    Map<Class<?>, String> scalars = Map.of(boolean.class, "boolean", Integer.class, "integer");
    return Map.of("type", scalars.getOrDefault(type, "string"));
  }

  Result call(Engine engine, Map<String, Object> arguments) {
    var options = new HashMap<>(arguments);
    Object action = this == MAP ? requireNonNullElse(options.remove("action"), "status") : "status";
    if (!ACTIONS.contains(action)) {
      throw Failure.cannot("\"action\" must be status or stamp.");
    }
    boolean startsStore =
        useCase.mayWrite() && useCase != UseCase.CHECK && !options.containsKey("scope");
    if (startsStore
        && Roots.isNoProject(engine.project().root())
        && !engine.snapshot().exists(engine.snapshot().store().memory())) {
      throw Failure.refused(
          "This server runs in a home or root folder, and starts no memory there. Start it in the project, or with --root. Scope \"global\" keeps a fact for all projects.");
    }
    UseCase chosen = action.equals("stamp") ? UseCase.MAP_STAMP : useCase;
    if (this == FIX) {
      options.put("fix", true);
    }
    Record given = Json.read(Json.tree(options), chosen.options(), name().toLowerCase(Locale.ROOT));
    if (this == CHECK && given instanceof Check.Options check && check.fix() && !check.dryRun()) {
      throw Failure.refused(
          "check never writes. Call the fix tool, or add dryRun to see the diff.");
    }
    return chosen.run(engine, given);
  }
}
