package dev.memls.lint;

import dev.memls.memory.Format;
import dev.memls.project.Settings;
import dev.memls.project.Severity;
import java.util.List;

final class InvalidSettings extends Rule {
  InvalidSettings() {
    super(
        "invalid-settings",
        Severity.ERROR,
        """
        `.memls.json` has an unknown key, an unknown rule or a bad value, or is not JSON.

        The setting is not in force. The other settings are, but no command writes until the file is mended,
        since it may name the wrong store. [Settings](settings.md) lists the keys.
        """);
  }

  @Override
  boolean appliesTo(Format format) {
    return format == Format.SETTINGS;
  }

  @Override
  boolean canIgnore() {
    return false;
  }

  @Override
  void checkFile(Subject subject, List<Finding> found) {
    Settings settings = Settings.parse(subject.text().content());
    settings.faults().forEach(fault -> found.add(at(fault.span(), fault.message())));
    settings
        .ruleNames()
        .forEach(
            (id, span) -> {
              if (!Rules.ids().contains(id)) {
                found.add(at(span, Rules.describeUnknown(id)));
              }
            });
  }
}
