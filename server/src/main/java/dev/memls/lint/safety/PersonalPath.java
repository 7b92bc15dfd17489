package dev.memls.lint.safety;

import dev.memls.code.manifest.SkillLocks;
import dev.memls.lint.BlockContext;
import dev.memls.lint.Finding;
import dev.memls.lint.Rule;
import dev.memls.lint.Subject;
import dev.memls.memory.Block;
import dev.memls.memory.Format;
import dev.memls.project.Severity;
import dev.memls.text.Span;
import java.util.List;

public final class PersonalPath extends Rule {
  public PersonalPath() {
    super(
        "personal-path",
        Severity.ERROR,
        """
        A path lies in someone's home folder, on Linux, macOS, Windows or WSL.

        It is wrong on every other machine, and it publishes an account name. Placeholders such as
        `/Users/YourName`, service accounts such as `/home/runner`, and routes such as `/users/42` are none.
        A skill is passed if a lock file, such as `skills-lock.json`, says that it came from elsewhere.

        ```markdown
        - [kind:tooling] [area:build] The SDK is in /home/jdoe/sdk.
        ```

        The fix makes the path relative, or starts it with `~`.
        """);
  }

  @Override
  protected boolean appliesTo(Format format) {
    return format.reachesAgents();
  }

  @Override
  protected boolean appliesTo(Subject subject) {
    return super.appliesTo(subject)
        && !SkillLocks.isInstalled(subject.snapshot().disk(), subject.file().path());
  }

  @Override
  protected boolean mayBeMeant() {
    return true;
  }

  @Override
  protected void checkBlock(BlockContext context, Block block, List<Finding> found) {
    for (Span path : MachinePaths.in(block.source())) {
      if (MachinePaths.isPersonal(path.in(block.source()), context.validator() != null)) {
        found.add(
            at(
                path,
                "This path is in someone's home folder. Write it relative to the project, or from ~.",
                MachinePaths::fixes));
      }
    }
  }
}
