package dev.memls.code;

import static java.util.Objects.requireNonNullElse;

import dev.memls.code.syntax.Declaration;
import dev.memls.memory.Document;
import dev.memls.memory.Entry;
import dev.memls.memory.Target;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The sections of a Markdown file, by the names that a link can give them. */
final class MarkdownOutline {
  /** {@code <a id="name">}, or {@code {#name}} in a heading. */
  private static final Pattern EXPLICIT =
      Pattern.compile("<a (?:id|name)=[\"']([^\"'\\s]{1,200}+)|\\{#([\\w-]{1,200}+)}");

  private MarkdownOutline() {}

  static List<Declaration> of(Source source) {
    Document document = Document.parse(source.content());
    Map<String, Entry> headings = document.sections().byAnchor();
    var seen = new HashSet<>(headings.keySet());
    var sections = new ArrayList<Declaration>();
    headings.forEach(
        (name, heading) ->
            sections.add(section(source, document, name, document.sections().of(heading))));
    for (Matcher anchor = EXPLICIT.matcher(source.content()); anchor.find(); ) {
      String name = requireNonNullElse(anchor.group(1), anchor.group(2));
      if (seen.add(name)) {
        sections.add(section(source, document, name, marked(document, anchor.start())));
      }
    }
    return sections;
  }

  /** An anchor in a heading, or on the line above one, marks its section; any other its line. */
  private static Span marked(Document document, int offset) {
    Text text = document.text();
    int line = text.lineOf(offset);
    return document.sections().above(text.lineEnd(line + 1)).stream()
        .limit(1)
        .filter(heading -> heading.span().start() >= text.lineStart(line))
        .map(document.sections()::of)
        .findFirst()
        .orElse(text.lineSpan(line));
  }

  private static Declaration section(Source source, Document document, String name, Span span) {
    int last = Math.min(document.text().lineOf(span.end()) + 1, source.lineCount());
    int first = Math.min(document.text().lineOf(span.start()) + 1, last);
    return new Declaration(name, Declaration.Sort.SECTION, new Target.Lines(first, last));
  }
}
