package dev.memls.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** JSON as memls reads and writes it. Touching this class loads Jackson, which takes a while. */
public final class Json {
  private static final StreamReadConstraints CONSTRAINTS =
      StreamReadConstraints.builder().maxNestingDepth(Limits.DATA_DEPTH).build();

  private static final ObjectMapper MAPPER =
      JsonMapper.builder(JsonFactory.builder().streamReadConstraints(CONSTRAINTS).build())
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(
                  JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
          .withConfigOverride(
              List.class,
              lists -> lists.setSetterInfo(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.FAIL)))
          .build();

  private Json() {}

  public static String compact(Object value) {
    return write(MAPPER.writer(), value);
  }

  public static String pretty(Object value) {
    return write(prettily(), value);
  }

  /** The same without holding the text, and with a line break after it. */
  public static void print(Object value, PrintStream out) {
    try {
      prettily()
          .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
          .writeValue(new OutputStreamWriter(out, UTF_8), value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.print('\n');
  }

  private static ObjectWriter prettily() {
    var indenter = new DefaultIndenter("  ", "\n");
    var separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("")
            .withObjectEmptySeparator("");
    var printer =
        new DefaultPrettyPrinter(separators)
            .withObjectIndenter(indenter)
            .withArrayIndenter(indenter);
    return MAPPER.writer(printer);
  }

  private static String write(ObjectWriter writer, Object value) {
    try {
      return writer.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Another program's settings, which may have comments. What does not parse has no keys. */
  public static JsonNode settings(String json) {
    try {
      return MAPPER
          .reader()
          .withFeatures(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .readTree(json);
    } catch (JsonProcessingException e) {
      return object();
    }
  }

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  public static JsonNode tree(Object value) {
    return MAPPER.valueToTree(value);
  }

  /** Reads {@code json}, which an error calls {@code what}. */
  public static <T> T read(String json, Class<T> type, String what) {
    if (json.isBlank()) {
      throw Failure.cannot(what + ": the input is empty.");
    }
    try {
      return present(MAPPER.readValue(json, type), what);
    } catch (JsonProcessingException e) {
      throw Failure.cannot(what + ": " + describe(e));
    }
  }

  public static <T> T read(JsonNode json, Class<T> type, String what) {
    try {
      return present(MAPPER.treeToValue(json, type), what);
    } catch (JsonProcessingException e) {
      throw Failure.cannot(what + ": " + describe(e));
    }
  }

  private static <T> T present(@Nullable T value, String what) {
    if (value == null) {
      throw Failure.cannot(what + ": there is no JSON value.");
    }
    return value;
  }

  /** Jackson's own messages name Java classes and quote the input, which may hold a secret. */
  private static String describe(JsonProcessingException e) {
    if (e instanceof StreamConstraintsException
        || e.getCause() instanceof StreamConstraintsException) {
      return "the JSON is past a limit, such as " + Limits.DATA_DEPTH + " levels of nesting.";
    }
    if (e instanceof UnrecognizedPropertyException unknown) {
      var known = unknown.getKnownPropertyIds().stream().map(String::valueOf).sorted().toList();
      String keys = known.isEmpty() ? "" : " The keys are: " + String.join(", ", known) + ".";
      return "unknown key \"" + unknown.getPropertyName() + "\"." + keys;
    }
    if (e instanceof MismatchedInputException mismatch && !mismatch.getPath().isEmpty()) {
      String path =
          mismatch.getPath().stream().map(Json::step).collect(joining()).replaceFirst("^\\.", "");
      return "\"" + path + "\" must be " + expectation(mismatch.getTargetType()) + ".";
    }
    JsonLocation at = e.getLocation();
    String place =
        at == null || at.getLineNr() < 1
            ? ""
            : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
    return (e instanceof MismatchedInputException
            ? "not the expected JSON value"
            : "not valid JSON")
        + place
        + ".";
  }

  private static String step(JsonMappingException.Reference step) {
    return step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName();
  }

  private static String expectation(@Nullable Class<?> type) {
    if (type == null) {
      return "another value";
    }
    if (type.isEnum()) {
      return "one of " + Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT);
    }
    return switch (type.getSimpleName()) {
      case "String" -> "a string";
      case "int", "Integer" -> "a whole number";
      case "boolean", "Boolean" -> "true or false";
      case "List", "ArrayList" -> "an array";
      default -> "an object";
    };
  }
}
