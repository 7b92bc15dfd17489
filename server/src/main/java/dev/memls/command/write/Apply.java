package dev.memls.command.write;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.memls.change.Change;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.command.ScopeOptions;
import dev.memls.command.Writes;
import dev.memls.command.Written;
import dev.memls.command.upkeep.Clean;
import dev.memls.command.upkeep.Purge;
import dev.memls.engine.Engine;
import dev.memls.platform.Failure;
import dev.memls.platform.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes a list of changes as one. They are linted together, and land together or not at all. */
public final class Apply {
  /** Options of {@code apply}. */
  public record Options(
      @Option(
              value = "A JSON array of operations; - for standard input.",
              label = "FILE",
              positional = true,
              kind = Option.Kind.PATH)
          @Nullable String file,
      @Nullable String text,
      @Nullable JsonNode operations,
      @Option(value = ScopeOptions.HELP, label = "SCOPE") @Nullable String scope,
      @Option(Option.DRY_RUN) boolean dryRun)
      implements ScopeOptions {}

  /** The result of each operation, in order. */
  public record Applied(List<Result> results) implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return results.isEmpty()
          ? "No operations."
          : results.stream().map(result -> result.text(place)).collect(joining("\n"));
    }
  }

  private Apply() {}

  public static Written<Applied> run(Engine engine, Options options) {
    JsonNode list =
        options.operations != null && !options.operations.isNull()
            ? options.operations
            : Json.read(
                Arguments.input(engine.code().snapshot(), options.file, options.text),
                JsonNode.class,
                "The changeset");
    if (!list.isArray()) {
      throw Failure.cannot(
          "The changeset must be a JSON array of operations, such as [{\"op\": \"remove\", \"entry\": \"old-port\"}].");
    }
    return Writes.landChecked(
        engine,
        options.dryRun,
        change -> {
          var results = new ArrayList<Result>();
          for (JsonNode operation : list) {
            try {
              results.add(plan(engine, change, operation));
            } catch (Failure e) {
              throw e.during("Operation " + (results.size() + 1));
            }
          }
          return new Applied(results);
        });
  }

  private static Result plan(Engine engine, Change change, JsonNode operation) {
    ObjectNode options = operation instanceof ObjectNode object ? object.deepCopy() : Json.object();
    String name = options.path("op").asText();
    options.remove("op");
    if (options.has("dryRun") || options.has("scope")) {
      throw Failure.cannot("dryRun and scope belong to the whole changeset.");
    }
    return switch (name) {
      case "add" -> Add.plan(engine, change, Json.read(options, Add.Options.class, name));
      case "update" -> Update.plan(engine, change, Json.read(options, Update.Options.class, name));
      case "remove" -> Remove.plan(change, Json.read(options, Remove.Options.class, name));
      case "purge" -> Purge.plan(change, Json.read(options, Purge.Options.class, name));
      case "confirm" ->
          Confirm.plan(engine, change, Json.read(options, Confirm.Options.class, name));
      case "clean" -> Clean.plan(change);
      default ->
          throw Failure.cannot("\"op\" must be add, update, confirm, remove, purge or clean.");
    };
  }
}
