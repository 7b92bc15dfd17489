package dev.memls.lint.drift;

import dev.memls.claim.Claim;

public final class StaleDependency extends VerdictRule {
  public StaleDependency() {
    super(
        "stale-dependency",
        Claim.Kind.DEPENDENCY,
        """
        A package is no longer a dependency, or a package or toolchain has another version.

        An agent writes code for the library and version that it is told of. A version is compared at the precision
        written, so "Zod 3" holds for 3.25. [Claims](claims.md#what-is-read) lists the manifests.

        In `AGENTS.md`:

        ```markdown
        - The service needs Go 1.21.
        ```

        Later, in `go.mod`:

        ```diff
         module shop
        -go 1.21
        +go 1.24
        ```

        The fix offers the manifest's version, in the form written. `check --fix` does not apply it.
        """);
  }
}
