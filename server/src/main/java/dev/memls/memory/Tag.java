package dev.memls.memory;

import dev.memls.secret.Secrets;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A bracketed label at the start of an entry, well formed or not.
 *
 * @param span includes the brackets
 * @param text what stands between them
 */
public record Tag(Span span, String text) {
  public static final String CORE = "scope:core";

  /** Each namespace, with what it is for. */
  public static final Map<String, String> NAMESPACES = namespaces();

  private static Map<String, String> namespaces() {
    var all = new LinkedHashMap<String, String>();
    all.put("kind", "What sort of fact this is. Every entry has exactly one.");
    all.put("area", "The part of the project that the fact is about.");
    all.put("tech", "The language, library or tool that the fact is about.");
    all.put("env", "The platform or environment in which the fact holds.");
    all.put("topic", "A subject that cuts across areas.");
    all.put("scope", "Only scope:core: the entry comes with every query by tags.");
    return Collections.unmodifiableMap(all);
  }

  public static boolean isWellFormed(String tag) {
    int colon = tag.indexOf(':');
    return colon > 0
        && NAMESPACES.containsKey(tag.substring(0, colon))
        && isValue(tag.substring(colon + 1))
        && (!tag.startsWith("scope:") || tag.equals(CORE));
  }

  /** For a well-formed tag. */
  public static boolean isKindTag(String tag) {
    return tag.startsWith("kind:");
  }

  /** What follows the namespace. */
  public static String valueOf(String tag) {
    return tag.substring(tag.indexOf(':') + 1);
  }

  /** Whether it matches {@code [a-z0-9]+(-[a-z0-9]+)*}. */
  public static boolean isValue(String value) {
    char before = '-';
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (!((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c == '-' && before != '-'))) {
        return false;
      }
      before = c;
    }
    return before != '-';
  }

  /** The well-formed tag that differs from this one only in case, spaces and separators. */
  public static Optional<String> normalise(String tag) {
    if (isWellFormed(tag)) {
      return Optional.of(tag);
    }
    String[] parts = tag.toLowerCase(Locale.ROOT).split("[:=]", 2);
    // A secret in lower case would no longer be recognised, and so no longer be masked.
    if (parts.length < 2 || !Secrets.find(tag).isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(parts[0].strip() + ":" + parts[1].strip().replaceAll("[\\s_-]+", "-"))
        .filter(Tag::isWellFormed);
  }

  /** Why a tag is not well formed, as a sentence. */
  public static String fault(String tag) {
    int colon = tag.indexOf(':');
    if (colon < 0) {
      return "A tag is written namespace:value, such as area:auth.";
    }
    String namespace = tag.substring(0, colon).strip().toLowerCase(Locale.ROOT);
    if (!NAMESPACES.containsKey(namespace)) {
      return "The namespaces are " + String.join(", ", NAMESPACES.keySet()) + ".";
    }
    return namespace.equals("scope")
        ? "The only scope is scope:core."
        : "A tag is lower-case letters and digits, with single hyphens between words.";
  }

  /** The same, for a text that was given as a tag. */
  public static String rejection(String tag) {
    return "\"" + tag + "\" is not a tag. " + fault(tag);
  }

  /**
   * The edit that takes the tag at {@code span} out of {@code content}, with one of the spaces
   * around it.
   */
  public static Edit removal(String content, Span span) {
    boolean spaced =
        content.startsWith(" ", span.end()) && content.startsWith(" ", span.start() - 1);
    return Edit.delete(new Span(span.start(), span.end() + (spaced ? 1 : 0)));
  }

  public boolean isWellFormed() {
    return isWellFormed(text);
  }

  /** The namespace that the writer meant, whatever its case; empty if there is none. */
  public String namespace() {
    return text.substring(0, Math.max(0, separator())).strip().toLowerCase(Locale.ROOT);
  }

  public String value() {
    return text.substring(separator() + 1);
  }

  private int separator() {
    int colon = text.indexOf(':');
    return colon >= 0 ? colon : text.indexOf('=');
  }

  public boolean isKind() {
    return namespace().equals("kind");
  }

  public boolean isRelevance() {
    return !isKind() && NAMESPACES.containsKey(namespace());
  }

  /** The span without the brackets. */
  public Span inner() {
    return new Span(span.start() + 1, span.end() - 1);
  }

  Tag shift(int by) {
    return new Tag(span.shift(by), text);
  }
}
