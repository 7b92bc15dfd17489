package dev.memls.platform;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;

/** Reads JSON as maps, lists, strings and booleans, without the start-up time of {@link Json}. */
public final class PlainJson {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(Limits.DATA_DEPTH).build())
          .build();

  private PlainJson() {}

  /** It has no keys unless the text is one object. */
  public static Map<?, ?> object(String json) {
    try (JsonParser parser = FACTORY.createParser(json)) {
      return parser.nextToken() != null
              && value(parser) instanceof Map<?, ?> map
              && parser.nextToken() == null
          ? map
          : Map.of();
    } catch (IOException e) {
      return Map.of();
    }
  }

  private static Object value(JsonParser parser) throws IOException {
    if (parser.isExpectedStartObjectToken()) {
      var fields = new HashMap<String, Object>();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        fields.put(name, value(parser));
      }
      return fields;
    } else if (parser.isExpectedStartArrayToken()) {
      var items = new ArrayList<Object>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(parser));
      }
      return items;
    }
    return parser.currentToken().isBoolean() ? parser.getBooleanValue() : parser.getText();
  }
}
