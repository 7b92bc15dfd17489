package dev.memls.lint;

import dev.memls.memory.Document;
import dev.memls.memory.Format;
import dev.memls.memory.Ignores;
import dev.memls.project.Settings;
import java.util.Optional;

/** "Ignore here", which any rule can offer. */
final class IgnoreFix {
  static final String ADVICE = " To dismiss this, ";

  private IgnoreFix() {}

  static Optional<Fix> of(Subject subject, Finding finding) {
    if (!takesComment(subject, finding)) {
      return Optional.empty();
    }
    return Optional.of(
        Fix.offer(
            "Ignore " + finding.rule().id() + " here",
            Ignores.edit(subject.file().document(), finding.span().start(), finding.rule().id())));
  }

  /** The same in words, for those who have no quick fix at hand. */
  static String advice(Subject subject, Finding finding) {
    String id = finding.rule().id();
    return takesComment(subject, finding)
        ? ADVICE + "put %s on a line above the entry or code block.".formatted(Ignores.comment(id))
        : ADVICE
            + "turn \"%s\" off for this file under \"overrides\" in %s."
                .formatted(id, Settings.FILE);
  }

  private static boolean takesComment(Subject subject, Finding finding) {
    Document document = subject.file().document();
    boolean inData =
        subject.file().format() == Format.CHECKPOINT
            || document
                .frontMatter()
                .filter(yaml -> finding.span().start() <= yaml.end())
                .isPresent();
    return finding.rule().canIgnore() && !inData && document.blockCount() > 0;
  }
}
