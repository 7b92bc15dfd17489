package dev.memls.lint;

import dev.memls.memory.Block;
import dev.memls.memory.Format;
import dev.memls.project.Severity;
import dev.memls.text.Span;
import java.util.List;

final class PersonalPath extends Rule {
  PersonalPath() {
    super(
        "personal-path",
        Severity.ERROR,
        """
        A path lies in someone's home folder, on Linux, macOS, Windows or WSL.

        It is wrong on every other machine, and it publishes an account name. Placeholders such as
        `/Users/YourName`, service accounts such as `/home/runner`, and routes such as `/users/42` are none.

        ```markdown
        - [kind:tooling] [area:build] The SDK is in /home/jdoe/sdk.
        ```

        The fix makes the path relative, or starts it with `~`.
        """);
  }

  @Override
  boolean appliesTo(Format format) {
    return format.isKnowledge() || format == Format.WORK;
  }

  @Override
  void checkBlock(Traits traits, Block block, List<Finding> found) {
    for (Span path : MachinePaths.in(block.source())) {
      if (MachinePaths.isPersonal(path.in(block.source()), traits.validator() != null)) {
        found.add(
            at(
                path,
                "This path is in someone's home folder. Write it relative to the project, or from ~."));
      }
    }
  }

  @Override
  List<Fix> fixes(Subject subject, Span span) {
    return MachinePaths.fixes(subject, span);
  }
}
