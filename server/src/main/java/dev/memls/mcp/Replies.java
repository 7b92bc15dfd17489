package dev.memls.mcp;

import static java.util.Comparator.comparingInt;
import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.memls.command.Result;
import dev.memls.command.Written;
import dev.memls.command.recall.Context;
import dev.memls.platform.Json;
import dev.memls.text.Words;
import java.util.List;
import java.util.Map;

/**
 * Keeps a reply small. Some clients give the model its text and others its JSON, so both are
 * bounded.
 */
final class Replies {
  static final int MOST_CHARS = 8000;
  private static final int LONGEST_VALUE = 2000;

  /** Room for what says how much was left out. */
  private static final int NOTE_CHARS = 200;

  private Replies() {}

  /** {@code context} has a budget of its own. */
  private static int limit(Result result) {
    return result instanceof Context context
        ? Math.max(MOST_CHARS, Json.compact(context.context()).length() + 2 * NOTE_CHARS)
        : MOST_CHARS;
  }

  /** The last line stays, since it sums up. */
  static String text(Result result) {
    String text = result.report();
    if (text.length() <= limit(result)) {
      return text;
    }
    String last = Words.shorten(text.substring(text.lastIndexOf('\n') + 1), LONGEST_VALUE / 4);
    int end = Math.max(0, text.lastIndexOf('\n', limit(result) - NOTE_CHARS - last.length()));
    return "%s\n… %s left out. Ask about fewer paths, or run the command in a shell.\n%s"
        .formatted(
            text.substring(0, end),
            Words.count(text.substring(end).strip().lines().count() - 1, "line"),
            last);
  }

  /**
   * It says all that the text does. Lists lose their last items, the longest list first, and {@code
   * leftOut} says how many.
   */
  static ObjectNode json(Result result) {
    var json = (ObjectNode) Json.tree(result);
    if (result instanceof Context) {
      // Its text has them already.
      json.remove("entries");
    }
    List<String> notices = result instanceof Written<?> written ? written.notices() : List.of();
    result.remarks().stream()
        .filter(not(notices::contains))
        .forEach(remark -> json.withArrayProperty("remarks").add(remark));
    if (size(json) > limit(result) && !(result instanceof Context)) {
      shortenTexts(json);
    }
    List<Map.Entry<String, JsonNode>> lists =
        json.propertyStream()
            .filter(field -> field.getValue().isArray())
            .sorted(comparingInt(field -> -size(field.getValue())))
            .toList();
    for (Map.Entry<String, JsonNode> list : lists) {
      var items = (ArrayNode) list.getValue();
      int all = items.size();
      for (int excess = size(json) - limit(result), room = excess > 0 ? NOTE_CHARS : 0;
          excess + room > 0 && !items.isEmpty(); ) {
        excess -= size(items.remove(items.size() - 1)) + 1;
      }
      if (items.size() < all) {
        json.withObjectProperty("leftOut").put(list.getKey(), all - items.size());
      }
    }
    return json;
  }

  private static void shortenTexts(JsonNode json) {
    if (json instanceof ObjectNode object) {
      object.properties().stream()
          .filter(field -> field.getValue().isTextual())
          .forEach(
              field ->
                  field.setValue(
                      TextNode.valueOf(Words.shorten(field.getValue().asText(), LONGEST_VALUE))));
    }
    json.forEach(Replies::shortenTexts);
  }

  private static int size(JsonNode json) {
    return Json.compact(json).length();
  }
}
