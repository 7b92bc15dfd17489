package dev.memls.lint.drift;

import dev.memls.claim.Claim;

public final class StaleCommand extends VerdictRule {
  public StaleCommand() {
    super(
        "stale-command",
        Claim.Kind.COMMAND,
        """
        A command runs a script, target or task that its manifest no longer defines.

        The agent's first try fails, and its second is a guess. [Claims](claims.md#what-is-read) lists the tools.

        In `AGENTS.md`:

        ```markdown
        - Start the server with `make serve`.
        ```

        Later, in `Makefile`:

        ```diff
        -serve: build
        +serve-dev: build
        ```

        The fix offers the name that took its place. `check --fix` does not apply it.
        """);
  }
}
