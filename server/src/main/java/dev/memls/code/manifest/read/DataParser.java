package dev.memls.code.manifest.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import dev.memls.memo.Lazy;
import dev.memls.platform.Limits;
import dev.memls.text.PathText;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Parses a data file in the format that its name shows. */
public final class DataParser {
  private static final StreamReadConstraints CONSTRAINTS =
      StreamReadConstraints.builder().maxNestingDepth(Limits.DATA_DEPTH).build();
  private static final Lazy<JsonFactory> JSON =
      new Lazy<>(
          () ->
              JsonFactory.builder()
                  .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                  .streamReadConstraints(CONSTRAINTS)
                  .build());
  private static final Lazy<JsonFactory> YAML =
      new Lazy<>(() -> YAMLFactory.builder().streamReadConstraints(CONSTRAINTS).build());
  private static final Lazy<JsonFactory> TOML =
      new Lazy<>(() -> TomlFactory.builder().streamReadConstraints(CONSTRAINTS).build());

  private DataParser() {}

  /** {@link Data#NONE} if the text is malformed. */
  public static Data parse(String path, String text) {
    try {
      return switch (PathText.extension(path)) {
        case "json", "jsonc" -> tokens(JSON.get(), text);
        case "yaml", "yml" -> tokens(YAML.get(), text);
        case "cfg", "properties" -> IniParser.parse(text);
        case "xml", "csproj", "fsproj", "vbproj", "props", "targets" -> xml(text);
        // Pipfile and .cargo/config are TOML without the extension.
        case "toml", "" -> TomlLines.add(tokens(TOML.get(), text), text);
        default -> Data.NONE;
      };
    } catch (IOException | XMLStreamException | RuntimeException e) {
      // The parsers report some malformed input with unchecked exceptions.
      return Data.NONE;
    }
  }

  private static Data tokens(JsonFactory format, String text) throws IOException {
    try (JsonParser parser = format.createParser(text)) {
      return parser.nextToken() == JsonToken.START_OBJECT ? value(parser, "", 1, 0) : Data.NONE;
    }
  }

  private static Data value(JsonParser parser, String name, int line, int depth)
      throws IOException {
    CONSTRAINTS.validateNestingDepth(depth);
    if (!parser.currentToken().isStructStart()) {
      return new Data(
          name, parser.hasToken(JsonToken.VALUE_NULL) ? "" : parser.getText(), line, List.of());
    }
    var children = new ArrayList<Data>();
    while (!parser.nextToken().isStructEnd()) {
      int childLine = Math.max(1, parser.currentTokenLocation().getLineNr());
      String key = "";
      if (parser.hasToken(JsonToken.FIELD_NAME)) {
        key = parser.currentName();
        parser.nextToken();
      }
      children.add(value(parser, key, childLine, depth + 1));
    }
    return new Data(name, "", line, List.copyOf(children));
  }

  private static Data xml(String text) throws XMLStreamException, IOException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(text));
    while (!reader.isStartElement()) {
      reader.next();
    }
    return element(reader, 0);
  }

  private static Data element(XMLStreamReader reader, int depth)
      throws XMLStreamException, IOException {
    CONSTRAINTS.validateNestingDepth(depth);
    String name = reader.getLocalName();
    int line = reader.getLocation().getLineNumber();
    var children = new ArrayList<Data>();
    for (int i = 0; i < reader.getAttributeCount(); i++) {
      children.add(
          new Data(reader.getAttributeLocalName(i), reader.getAttributeValue(i), line, List.of()));
    }
    var text = new StringBuilder();
    while (reader.next() != XMLStreamConstants.END_ELEMENT) {
      if (reader.isStartElement()) {
        children.add(element(reader, depth + 1));
      } else if (reader.isCharacters()) {
        text.append(reader.getText());
      }
    }
    return new Data(name, text.toString().strip(), line, List.copyOf(children));
  }
}
