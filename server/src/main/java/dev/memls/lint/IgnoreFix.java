package dev.memls.lint;

import dev.memls.memory.Document;
import dev.memls.memory.Entry;
import dev.memls.memory.Format;
import dev.memls.memory.Ignores;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import dev.memls.text.Text;
import java.util.Optional;

/** "Ignore here", which any rule can offer. */
final class IgnoreFix {
  private IgnoreFix() {}

  static Optional<Fix> of(Subject subject, Finding finding) {
    Text text = subject.text();
    Document document = subject.file().document();
    int start = finding.span().start();
    boolean inData =
        subject.file().format() == Format.CHECKPOINT
            || document.frontMatter().filter(yaml -> start <= yaml.end()).isPresent();
    if (!finding.rule().canIgnore() || inData || document.blockCount() == 0) {
      return Optional.empty();
    }
    String comment = Ignores.comment(finding.rule().id());
    Optional<Entry> passage = document.passageAt(start);
    Edit edit;
    if (passage.isPresent()
        && passage.get().isFact()
        && subject.source(passage.get().span()).length() > 1) {
      Span span = passage.get().span();
      boolean closedRow =
          passage.get().shape() == Entry.Shape.ROW && subject.source(span).endsWith("|");
      edit =
          closedRow
              ? Edit.insert(span.end() - 1, comment + " ")
              : Edit.insert(span.end(), " " + comment);
    } else {
      // Inside code, a heading or another comment it would be part of the text, so it goes above.
      int first =
          passage
              .map(Entry::span)
              .or(
                  () ->
                      document.comments().stream()
                          .filter(around -> around.contains(start))
                          .findFirst())
              .map(Span::start)
              .orElse(start);
      String line = text.line(text.lineOf(first));
      edit =
          Edit.insert(
              text.lineStart(text.lineOf(first)),
              line.substring(0, line.length() - line.stripLeading().length())
                  + comment
                  + text.newline());
    }
    return Optional.of(Fix.offer("Ignore " + finding.rule().id() + " here", edit));
  }
}
