package dev.memls.project;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.memls.memory.Tag;
import dev.memls.platform.Limits;
import dev.memls.text.Glob;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import dev.memls.text.Spelling;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code .memls.json} token by token, so that each fault has its place. */
final class SettingsReader {
  static final List<String> KEYS =
      List.of(
          "$schema",
          "store",
          "include",
          "exclude",
          "kinds",
          "rules",
          "overrides",
          "pinOnSave",
          "alwaysLoad",
          "retentionDays");

  private static final int MOST_BRACES = 4;
  private static final Pattern GLOB =
      Pattern.compile("[^{}]*+(?:\\{[^{}]*+}[^{}]*+){0," + MOST_BRACES + "}");

  private final JsonParser parser;
  private final int length;
  private final List<Settings.Fault> faults = new ArrayList<>();
  private final Map<String, Severity> rules = new LinkedHashMap<>();
  private final List<Settings.FileRules> overrides = new ArrayList<>();
  private final List<Settings.RuleName> ruleNames = new ArrayList<>();
  private @Nullable String store;
  private List<Glob> include = List.of();
  private List<Glob> exclude = List.of();
  private List<String> kinds = List.of();
  private boolean pinOnSave = true;
  private List<String> alwaysLoad = List.of();
  private int retentionDays;

  private SettingsReader(JsonParser parser, int length) {
    this.parser = parser;
    this.length = length;
  }

  static Settings read(String json) {
    JsonFactory factory =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .streamReadConstraints(
                StreamReadConstraints.builder().maxNestingDepth(Limits.DATA_DEPTH).build())
            .build();
    try (JsonParser parser = factory.createParser(json.toCharArray())) {
      return new SettingsReader(parser, json.length()).read();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Settings read() throws IOException {
    try {
      JsonToken first = parser.nextToken();
      if (first != null
          && expect(JsonToken.START_OBJECT, "The settings must be one JSON object.")) {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          readField();
        }
        if (parser.nextToken() != null) {
          fault("Nothing may follow the settings object.");
        }
      }
    } catch (JsonProcessingException e) {
      int at = (int) Math.max(0, Math.min(parser.currentLocation().getCharOffset(), length) - 1);
      String reason =
          e.getOriginalMessage().replaceFirst("(?s)(?: \\(start marker|, from `|\\n).*", "");
      faults.add(
          new Settings.Fault(
              new Span(at, Math.min(at + 1, length)), "This is not valid JSON: " + reason + "."));
    }
    return new Settings(
        store,
        include,
        exclude,
        kinds,
        rules,
        overrides,
        ruleNames,
        pinOnSave,
        alwaysLoad,
        retentionDays,
        List.copyOf(faults));
  }

  private void readField() throws IOException {
    String key = parser.currentName();
    if (!KEYS.contains(key)) {
      String hint = Spelling.suggestion(key, KEYS);
      fault(
          "Unknown setting \""
              + key
              + "\"."
              + (hint.isEmpty()
                  ? " The settings are " + String.join(", ", KEYS.subList(1, KEYS.size())) + "."
                  : hint));
    }
    parser.nextToken();
    switch (key) {
      case "store" -> readStore();
      case "include" -> include = globs(key);
      case "exclude" -> exclude = globs(key);
      case "kinds" -> kinds = strings(key, Tag::isValue, "lower-case words joined by hyphens");
      case "rules" -> readRules(rules);
      case "overrides" -> readOverrides();
      case "pinOnSave" -> readPinOnSave();
      case "alwaysLoad" ->
          alwaysLoad = strings(key, Tag::isWellFormed, "a tag, such as area:security");
      case "retentionDays" -> readRetention();
      default -> parser.skipChildren();
    }
  }

  private void readPinOnSave() throws IOException {
    if (parser.currentToken() == JsonToken.VALUE_FALSE) {
      pinOnSave = false;
    } else {
      expect(JsonToken.VALUE_TRUE, "\"pinOnSave\" must be true or false.");
    }
  }

  private void readRetention() throws IOException {
    String demand = "\"retentionDays\" must be a whole number of days, from 1 to 99999.";
    if (expect(JsonToken.VALUE_NUMBER_INT, demand)) {
      if (parser.getText().matches("[1-9]\\d{0,4}")) {
        retentionDays = parser.getIntValue();
      } else {
        fault(demand);
      }
    }
  }

  private void readStore() throws IOException {
    String demand = "\"store\" must be a folder inside the project, such as \".ai\".";
    if (expect(JsonToken.VALUE_STRING, demand)) {
      String written = parser.getText().replace('\\', '/');
      String folder = PathText.join("", written);
      if (written.isBlank()
          || PathText.leavesRoot(written)
          || PathText.leavesRoot(folder)
          || PathText.isWithin(folder, ".git")
          || written.chars().anyMatch(Character::isISOControl)) {
        fault(demand);
      } else {
        store = folder;
      }
    }
  }

  private List<Glob> globs(String key) throws IOException {
    return strings(
            key,
            glob -> !glob.isBlank() && GLOB.matcher(glob).matches(),
            "a path pattern with at most "
                + MOST_BRACES
                + " {…} groups, each closed and none nested")
        .stream()
        .map(Glob::new)
        .toList();
  }

  private List<String> strings(String key, Predicate<String> valid, String demand)
      throws IOException {
    var values = new ArrayList<String>();
    String arrayDemand = "\"" + key + "\" must be an array of strings.";
    if (expect(JsonToken.START_ARRAY, arrayDemand)) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        if (!expect(JsonToken.VALUE_STRING, arrayDemand)) {
          continue;
        }
        if (valid.test(parser.getText())) {
          values.add(parser.getText());
        } else {
          fault("\"" + parser.getText() + "\" in \"" + key + "\" must be " + demand + ".");
        }
      }
    }
    return List.copyOf(values);
  }

  private void readOverrides() throws IOException {
    String demand = "\"overrides\" must be an array of objects, each with \"files\" and \"rules\".";
    if (!expect(JsonToken.START_ARRAY, demand)) {
      return;
    }
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      if (expect(JsonToken.START_OBJECT, demand)) {
        readOverride(demand);
      }
    }
  }

  private void readOverride(String demand) throws IOException {
    List<Glob> files = null;
    var severities = new LinkedHashMap<String, Severity>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      if (!key.equals("files") && !key.equals("rules")) {
        fault("Unknown key \"" + key + "\". " + demand);
      }
      parser.nextToken();
      switch (key) {
        case "files" -> files = globs(key);
        case "rules" -> readRules(severities);
        default -> parser.skipChildren();
      }
    }
    if (files == null) {
      fault("This override has no \"files\".");
    } else {
      overrides.add(new Settings.FileRules(files, severities));
    }
  }

  private void readRules(Map<String, Severity> into) throws IOException {
    if (!expect(
        JsonToken.START_OBJECT, "\"rules\" must be an object, such as {\"stale-map\": \"off\"}.")) {
      return;
    }
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String rule = parser.currentName();
      ruleNames.add(new Settings.RuleName(rule, token()));
      parser.nextToken();
      String value = parser.getText();
      Optional<Severity> severity =
          Stream.of(Severity.values()).filter(known -> known.toString().equals(value)).findFirst();
      if (severity.isPresent()) {
        into.put(rule, severity.get());
      } else {
        fault(
            "The rule \"%s\" cannot be \"%s\". It can be \"error\", \"warning\", \"info\" or \"off\"."
                .formatted(rule, value));
        parser.skipChildren();
      }
    }
  }

  private boolean expect(JsonToken expected, String demand) throws IOException {
    if (parser.currentToken() == expected) {
      return true;
    }
    fault(demand);
    parser.skipChildren();
    return false;
  }

  private void fault(String message) throws IOException {
    faults.add(new Settings.Fault(token(), message));
  }

  private Span token() throws IOException {
    int start = (int) parser.currentTokenLocation().getCharOffset();
    boolean quoted =
        parser.currentToken() == JsonToken.FIELD_NAME
            || parser.currentToken() == JsonToken.VALUE_STRING;
    return new Span(start, Math.min(length, start + parser.getTextLength() + (quoted ? 2 : 0)));
  }
}
