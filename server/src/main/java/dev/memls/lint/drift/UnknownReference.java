package dev.memls.lint.drift;

import dev.memls.claim.Claim;
import dev.memls.project.Severity;

public final class UnknownReference extends VerdictRule {
  public UnknownReference() {
    super(
        "unknown-reference",
        Severity.INFO,
        Claim.Kind.REFERENCE,
        """
        A path or a name between backticks is not in the project, and is one slip from one that is.

        Most that never existed are examples or a library's, and get no finding.

        In `AGENTS.md`:

        ```markdown
        - Document each flag in `docs/sources/cli.md`.
        ```

        Later, in `docs/source/cli.md`:

        ```diff
        +# Flags
        ```

        The fix offers the one that is there.
        """);
  }
}
