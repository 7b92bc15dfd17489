package dev.memls.memory;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/**
 * A YAML mapping from front matter or a checkpoint. Aliases are not expanded.
 *
 * @param fields each a string, a list or a map of these, in the order written
 */
public record Yaml(Map<String, Object> fields, @Nullable Fault fault) {
  static final Yaml EMPTY = new Yaml(Map.of(), null);

  /** Why it does not parse, and the line of the file on which that shows. */
  public record Fault(String reason, Span span) {}

  public static Yaml read(Text text, Span region) {
    int firstLine = text.lineOf(region.start());
    if (region.length() > Limits.BLOCK_CHARS) {
      return failed("it is longer than " + Limits.size(Limits.BLOCK_CHARS), text, firstLine);
    }
    try (JsonParser parser = new YAMLFactory().createParser(region.in(text.content()))) {
      JsonToken first = parser.nextToken();
      if (first == JsonToken.START_OBJECT) {
        return new Yaml(mapping(parser, 1), null);
      }
      return first == null ? EMPTY : failed("it is not a list of keys and values", text, firstLine);
    } catch (IOException e) {
      if (e.getCause() instanceof MarkedYAMLException marked) {
        int line =
            firstLine
                + (marked.getContextMark() != null && marked.getContext().contains("scanning")
                        ? marked.getContextMark()
                        : marked.getProblemMark())
                    .getLine();
        return failed(
            marked.getProblem(),
            text,
            Math.min(line, text.lineOf(Math.max(region.start(), region.end() - 1))));
      }
      return failed(Failure.reason(e), text, firstLine);
    }
  }

  private static Yaml failed(String reason, Text text, int line) {
    return new Yaml(Map.of(), new Fault(reason, text.lineSpan(line)));
  }

  private static Map<String, Object> mapping(JsonParser parser, int depth) throws IOException {
    var fields = new LinkedHashMap<String, Object>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      parser.nextToken();
      fields.put(key, value(parser, depth));
    }
    return fields;
  }

  /** Scalars stay as they were written: a commit such as 0012e34 is no number. */
  private static Object value(JsonParser parser, int depth) throws IOException {
    if (depth > Limits.DATA_DEPTH) {
      throw new IOException("it is nested deeper than " + Limits.DATA_DEPTH + " levels");
    }
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      return mapping(parser, depth + 1);
    }
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      var items = new ArrayList<Object>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(parser, depth + 1));
      }
      return items;
    }
    return parser.currentToken() == JsonToken.VALUE_NULL ? "" : parser.getText();
  }

  /**
   * A value as a list of texts, whichever way it was written. Some tools nest keys under {@code
   * metadata}.
   */
  public List<String> list(String key) {
    Object value = fields.get(key);
    if (value == null && fields.get("metadata") instanceof Map<?, ?> nested) {
      value = nested.get(key);
    }
    List<?> items =
        value instanceof List<?> list ? list : value == null ? List.of() : List.of(value);
    return items.stream().map(Yaml::flatten).filter(item -> !item.isBlank()).toList();
  }

  /** A value as one text; empty if it is absent. */
  public String text(String key) {
    return String.join(", ", list(key));
  }

  /** An unquoted "Fix: the port" in a list is a mapping to YAML, and a sentence to its writer. */
  private static String flatten(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(field -> field.getKey() + ": " + flatten(field.getValue()))
          .collect(joining(", "));
    }
    return value instanceof List<?> list
        ? list.stream().map(Yaml::flatten).collect(joining(", "))
        : value.toString();
  }

  /** A double-quoted scalar on one line, which YAML reads back as exactly {@code text}. */
  public static String quote(String text) {
    var quoted = new StringBuilder("\"");
    text.codePoints()
        .forEach(
            c -> {
              if (c == '"' || c == '\\') {
                quoted.append('\\').appendCodePoint(c);
              } else if (c == '\n') {
                quoted.append("\\n");
              } else if (Character.isISOControl(c)
                  || c == 0x2028
                  || c == 0x2029
                  || c == 0xFEFF
                  || c == 0xFFFE
                  || c == 0xFFFF
                  || Character.getType(c) == Character.SURROGATE) {
                quoted.append(String.format("\\u%04x", c));
              } else {
                quoted.appendCodePoint(c);
              }
            });
    return quoted.append('"').toString();
  }
}
