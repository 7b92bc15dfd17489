package dev.memls.lint.drift;

import dev.memls.claim.Claim;

public final class StaleValue extends VerdictRule {
  public StaleValue() {
    super(
        "stale-value",
        Claim.Kind.VALUE,
        """
        The code gives a name another value than the one beside it, or a folder holds another number of things.

        [Claims](claims.md#what-is-read) lists the forms that are read.

        In `AGENTS.md`:

        ```markdown
        - `MAX_RETRIES` is 3.
        ```

        Later, in `limits.py`:

        ```diff
        -MAX_RETRIES = 3
        +MAX_RETRIES = 5
        ```

        The fix offers the present value. `check --fix` does not apply it.
        """);
  }
}
