package dev.memls.memory;

import dev.memls.text.Span;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An entry's closing comment, such as {@code <!-- id: cr-paths; updated: 2026-03-04 -->}. */
public record Metadata(Span span, Map<String, String> fields) {
  public static final List<String> KEYS = List.of("id", "updated", "provenance", "type");

  /** Empty for any other comment. */
  static Optional<Metadata> parse(String source, Span comment) {
    var fields = new LinkedHashMap<String, String>();
    for (String field :
        source
            .substring(
                comment.start() + "<!--".length(),
                Math.max(comment.start() + "<!--".length(), comment.end() - "-->".length()))
            .split(";", -1)) {
      String[] parts = field.split(":", 2);
      if (parts.length == 2) {
        fields.put(parts[0].strip(), parts[1].strip());
      } else if (!field.isBlank()) {
        return Optional.empty();
      }
    }
    return KEYS.stream().anyMatch(fields::containsKey)
            || fields.values().stream().anyMatch(value -> value.startsWith("{\""))
        ? Optional.of(new Metadata(comment, Collections.unmodifiableMap(fields)))
        : Optional.empty();
  }
}
