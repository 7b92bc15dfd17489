package dev.memls.lint.drift;

import dev.memls.claim.Claim;

public final class StaleName extends VerdictRule {
  public StaleName() {
    super(
        "stale-name",
        Claim.Kind.NAME,
        """
        A function, type, constant, environment variable, setting, flag, route or table has left the code.

        An agent will look for it, or call it. The project defined the name when the line was written, and now no
        source or configuration has it outside comments. [Claims](claims.md) has the whole rule.

        In `AGENTS.md`:

        ```markdown
        - Call `pull_changes()` before any write.
        ```

        Later, in `sync.py`:

        ```diff
        -def pull_changes():
        +def fetch_changes():
             pass
        ```

        The fix offers the name that took its place. `check --fix` does not apply it.
        """);
  }
}
