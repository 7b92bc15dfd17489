package dev.memls.change.merge;

import dev.memls.git.LineDiff;
import dev.memls.memory.Document;
import dev.memls.memory.Entry;
import dev.memls.memory.Ignores;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of the three texts of a merge, cut into units. */
final class Version {
  private static final Pattern OPENER =
      Pattern.compile("[ \\t]*+(?:(?:[-*+]|\\d{1,9}+[.)])[ \\t]++)?");

  private final Text text;
  private final List<Unit> units = new ArrayList<>();

  Version(String content) {
    Document document = Document.parse(content);
    text = document.text();
    var byLine = new HashMap<Integer, Entry>();
    document
        .passages()
        .forEach(entry -> byLine.putIfAbsent(text.lineOf(entry.span().start()), entry));
    for (int line = 0; text.lineStart(line) < text.length(); line++) {
      int start = text.lineStart(line);
      if (Ignores.isComment(text.line(line).strip()) && byLine.containsKey(line + 1)) {
        line++;
      }
      Entry entry = byLine.get(line);
      Matcher opener = OPENER.matcher(text.line(line));
      line = entry == null ? line : text.lineOf(entry.span().end());
      var span = new Span(start, text.lineEnd(line));
      units.add(new Unit(span, span.in(content), opener.lookingAt() ? opener.group() : "", entry));
    }
  }

  Text text() {
    return text;
  }

  List<Unit> units() {
    return units;
  }

  /** The changes that lead to a later version, counted in units. */
  List<LineDiff.Hunk> changesTo(Version later) {
    return LineDiff.hunks(oneLineEach(), later.oneLineEach());
  }

  private List<String> oneLineEach() {
    return units.stream().map(unit -> unit.text().replace('\n', '\r')).toList();
  }

  /** The units from {@code start} up to but not including {@code end}. */
  record Part(Version version, int start, int end) {
    List<Unit> units() {
      return version.units.subList(start, end);
    }

    /** Its whole lines. */
    Span span() {
      return new Span(version.offsetOf(start), version.offsetOf(end));
    }

    /** Puts other lines in its place, also after a last line that has no line break. */
    Edit replacedBy(String lines) {
      Text text = version.text();
      boolean runsOn = text.columnOf(span().start()) > 0;
      return new Edit(span(), runsOn ? text.newline() + lines : lines);
    }
  }

  private int offsetOf(int index) {
    return index < units.size() ? units.get(index).span().start() : text().length();
  }

  /** The index of the first unit from {@code index} on that is not blank. */
  int skipBlanks(int index) {
    int at = index;
    while (at < units.size() && units.get(at).isBlank()) {
      at++;
    }
    return at;
  }
}
