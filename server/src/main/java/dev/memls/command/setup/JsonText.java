package dev.memls.command.setup;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.memls.platform.Failure;
import dev.memls.platform.Json;
import dev.memls.platform.Limits;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** JSON with comments, which an edit changes only where it must. */
record JsonText(String text) {
  private static final JsonFactory LENIENT =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(Limits.DATA_DEPTH).build())
          .build();

  /** White space and comments, up to a comma. */
  private static final Pattern TO_COMMA = Pattern.compile("(?:\\s++|//.*+|/\\*(?s:.*?)\\*/)*+,");

  private static final Pattern FIRST_INDENT = Pattern.compile("\\n([ \\t]++)\"");

  /**
   * A value.
   *
   * @param span from its key, if it has one
   * @param opener the character that starts the value
   */
  record Node(String key, Span span, char opener, List<Node> children) {
    Optional<Node> child(String name) {
      return children.stream()
          .filter(child -> child.key.equals(name))
          .reduce((first, last) -> last);
    }
  }

  /** It fails unless the text is one object. */
  Node root() {
    try (JsonParser parser = LENIENT.createParser(text)) {
      Node root =
          parser.nextToken() == JsonToken.START_OBJECT ? read(parser, "", offset(parser)) : null;
      if (root == null || parser.nextToken() != null) {
        throw Failure.refused("it is not one JSON object.");
      }
      return root;
    } catch (JsonProcessingException e) {
      throw Failure.refused(
          "it is not valid JSON"
              + (e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr())
              + ".");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int offset(JsonParser parser) {
    return (int) parser.currentTokenLocation().getCharOffset();
  }

  private Node read(JsonParser parser, String key, int start) throws IOException {
    char opener = text.charAt(offset(parser));
    var children = new ArrayList<Node>();
    boolean nests = parser.currentToken().isStructStart();
    while (nests && !parser.nextToken().isStructEnd()) {
      int from = offset(parser);
      String name = opener == '{' ? parser.currentName() : "";
      if (opener == '{') {
        parser.nextToken();
      }
      children.add(read(parser, name, from));
    }
    parser.finishToken();
    int end =
        opener == '"'
            ? (int) parser.currentLocation().getCharOffset()
            : offset(parser) + parser.getTextLength();
    return new Node(key, new Span(start, end), opener, children);
  }

  Optional<Node> at(List<String> keys) {
    return keys.isEmpty()
        ? Optional.of(root())
        : at(keys.subList(0, keys.size() - 1))
            .flatMap(parent -> parent.child(keys.get(keys.size() - 1)));
  }

  /**
   * Adds an item to the list at {@code keys}, or else makes {@code value} the value there. What is
   * missing on the way is made.
   */
  JsonText with(List<String> keys, Object value, boolean inList) {
    Optional<Node> there = at(keys);
    if (there.isPresent()) {
      return inList ? append(there.get(), '[', "", value) : this;
    }
    List<String> above = keys.subList(0, keys.size() - 1);
    String key = keys.get(keys.size() - 1);
    Object member = inList ? List.of(value) : value;
    return at(above)
        .map(parent -> append(parent, '{', Json.compact(key) + ": ", member))
        .orElseGet(() -> with(above, Map.of(key, member), false));
  }

  private JsonText append(Node parent, char expected, String key, Object value) {
    if (parent.opener != expected) {
      throw Failure.refused(
          "its \"" + parent.key + "\" is not " + (expected == '[' ? "a list." : "an object."));
    }
    int close = parent.span.end() - 1;
    int end = text.substring(0, close).stripTrailing().length();
    Node last = parent.children.isEmpty() ? null : parent.children.get(parent.children.size() - 1);
    boolean trailingComma = last != null && commaAfter(last).isPresent();
    var edits = new ArrayList<Edit>();
    String comma = last == null || trailingComma ? "" : ",";
    String added = layOut(parent, key, value, end) + (trailingComma ? "," : "");
    if (last != null && last.span.end() < end) {
      edits.add(Edit.insert(last.span.end(), comma));
      edits.add(Edit.insert(end, added));
    } else {
      edits.add(Edit.insert(end, comma + added));
    }
    return new JsonText(Edit.apply(text, edits));
  }

  /**
   * On the same line where its siblings are, else on lines of its own with the file's indentation.
   */
  private String layOut(Node parent, String key, Object value, int end) {
    var lines = new Text(text);
    boolean oneLine = lines.lineOf(end) == lines.lineOf(parent.span.end());
    if (oneLine && !parent.children.isEmpty()) {
      return " " + key + Json.compact(value);
    }
    String unit =
        FIRST_INDENT.matcher(text).results().map(found -> found.group(1)).findFirst().orElse("  ");
    String outer = lines.line(lines.lineOf(parent.span.start())).replaceFirst("\\S.*", "");
    String body =
        (key + Json.pretty(value))
            .lines()
            .map(
                line ->
                    lines.newline()
                        + outer
                        + unit
                        + unit.repeat((line.length() - line.stripLeading().length()) / 2)
                        + line.strip())
            .collect(joining());
    return body + (oneLine ? lines.newline() + outer : "");
  }

  private Optional<Span> commaAfter(Node node) {
    Matcher comma = TO_COMMA.matcher(text).region(node.span.end(), text.length());
    return comma.lookingAt()
        ? Optional.of(new Span(comma.end() - 1, comma.end()))
        : Optional.empty();
  }

  /** Takes a value out with its comma and the space before it. */
  JsonText without(Node parent, Node child) {
    int index = parent.children.indexOf(child);
    Optional<Span> comma =
        commaAfter(child)
            .or(() -> index == 0 ? Optional.empty() : commaAfter(parent.children.get(index - 1)));
    var own =
        new Span(text.substring(0, child.span.start()).stripTrailing().length(), child.span.end());
    return new JsonText(
        Edit.apply(text, Stream.concat(Stream.of(own), comma.stream()).map(Edit::delete).toList()));
  }

  /** Whether a value has nothing in it, not even a comment. */
  boolean isEmpty(Node node) {
    return node.children.isEmpty() && node.span.in(text).matches("(?s).*[\\[{]\\s*+[\\]}]");
  }
}
