package dev.memls.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.memls.command.Result;
import dev.memls.command.UseCase;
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

/** The few commands that an agent needs, described so that it knows when to call each. */
enum Tools {
  QUERY(
      UseCase.QUERY,
      true,
      "Search the project's memory by words, meaning and tags. Use it before exploring the code for something that may be known. What it gives as \"nearest\" is weak, and may not answer. A result whose evidence is changed or missing may be out of date."),
  CONTEXT(
      UseCase.CONTEXT,
      true,
      "Get one bounded block of what to know before starting: rules, core facts, the checkpoint, and the entries that best fit the task in \"text\". Call it at the start, and after compaction."),
  ADD(
      UseCase.ADD,
      false,
      "Remember one lasting fact. Give one kind: tag (decision, gotcha, convention, command, bug, …) and at least one area:, tech:, env: or topic: tag. Give the code that shows it as evidence, so that drift is noticed. Secrets are refused."),
  UPDATE(
      UseCase.UPDATE,
      false,
      "Correct an entry's text, tags or evidence. The old version is archived."),
  REMOVE(UseCase.REMOVE, false, "Retire an entry that no longer holds. It is archived first."),
  CHECK(
      UseCase.CHECK,
      false,
      "Lint the memory: tags, secrets, and citations whose code moved, changed or went. Run it after changing code. It writes only with \"fix\"."),
  REVIEW(
      UseCase.REVIEW,
      true,
      "List the facts whose code changed, highest doubt first, each with its diff. Settle each with confirm, update or remove, by its handle, and give confirm and update its \"seen\"."),
  AUDIT(
      UseCase.AUDIT,
      true,
      "List the passages that nobody has verified, most suspect first. Check each against the code; correct it in its file, or confirm it with evidence. With \"since\", only those that a change bears on."),
  REFS(
      UseCase.REFS,
      true,
      "List the entries that rest on a file or on some of its lines. Use it before changing that code."),
  CONFIRM(
      UseCase.CONFIRM,
      false,
      "Record that a passage holds: with \"evidence\" to verify it, or with the \"seen\" that review gave if its code changed. Call it only after reading the code as it is now."),
  CHECKPOINT(
      UseCase.CHECKPOINT,
      false,
      "Save the goal, status and next steps for the next session, in under 200 tokens. What is not given is kept, or filled in from git."),
  MAP(
      UseCase.MAP_STATUS,
      false,
      "Tell whether REPO_MAP.md is up to date with the project's files. After bringing it up to date, call this with action \"stamp\".");

  /** Options that matter only to a person at a terminal, and would cost an agent tokens. */
  private static final Set<String> UNLISTED = Set.of("strict", "failOn", "uncounted", "staged");

  private final UseCase useCase;
  private final boolean readOnly;
  private final String description;

  Tools(UseCase useCase, boolean readOnly, String description) {
    this.useCase = useCase;
    this.readOnly = readOnly;
    this.description = description;
  }

  McpSchema.Tool describe() {
    var properties = new LinkedHashMap<String, Object>();
    useCase
        .parameters()
        .forEach(
            (component, option) ->
                properties.put(
                    UseCase.nameOf(component), schema(component.getType(), option.value())));
    properties.keySet().removeAll(UNLISTED);
    if (useCase == UseCase.CHECK) {
      // These are for a pull request. An agent gets the same from audit.
      properties.remove("notes");
    }
    if (this == MAP) {
      properties.put(
          "action",
          Map.of(
              "type",
              "string",
              "enum",
              List.of("status", "stamp"),
              "description",
              "The default is status."));
    }
    List<String> required =
        Stream.of("entry", "file", this == ADD ? "text" : "")
            .filter(properties::containsKey)
            .toList();
    return McpSchema.Tool.builder(
            name().toLowerCase(Locale.ROOT),
            Map.of("type", "object", "properties", properties, "required", required))
        .description(description)
        .annotations(
            McpSchema.ToolAnnotations.builder()
                .readOnlyHint(readOnly)
                // Each of the others can replace what is there, if only by an option such as
                // "replace".
                .destructiveHint(!readOnly)
                .openWorldHint(false)
                .build())
        .build();
  }

  private static Map<String, Object> schema(Class<?> type, String help) {
    if (type.isEnum()) {
      return Map.of("type", "string", "description", help, "enum", Words.ofConstants(type));
    }
    if (type == List.class) {
      return Map.of("type", "array", "description", help, "items", Map.of("type", "string"));
    }
    Map<Class<?>, String> scalars = Map.of(boolean.class, "boolean", Integer.class, "integer");
    return Map.of("type", scalars.getOrDefault(type, "string"), "description", help);
  }

  Result call(Engine engine, Map<String, Object> arguments) {
    var options = new HashMap<>(arguments);
    Object action = this == MAP ? requireNonNullElse(options.remove("action"), "status") : "status";
    if (!List.of("status", "stamp").contains(action)) {
      throw Failure.cannot("\"action\" must be status or stamp.");
    }
    boolean startsStore = useCase.mayWrite() && this != CHECK && !options.containsKey("scope");
    if (startsStore
        && Roots.isNoProject(engine.project().root())
        && !engine.snapshot().exists(engine.snapshot().store().memory())) {
      throw Failure.refused(
          "This server runs in a home or root folder, and starts no memory there. Start it in the project, or with --root. Scope \"global\" keeps a fact for all projects.");
    }
    UseCase chosen = action.equals("stamp") ? UseCase.MAP_STAMP : useCase;
    return chosen.run(
        engine, Json.read(Json.tree(options), chosen.options(), name().toLowerCase(Locale.ROOT)));
  }
}
