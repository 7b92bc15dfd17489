package dev.memls.lint.drift;

import dev.memls.claim.Claim;
import dev.memls.claim.Doubt;
import dev.memls.claim.Status;
import dev.memls.project.Severity;
import dev.memls.verdict.Verdict;

public final class EvidenceChanged extends VerdictRule {
  public EvidenceChanged() {
    super(
        "evidence-changed",
        Claim.Kind.PATH,
        """
        Cited code differs from the code that the memory was written against.

        The fact may no longer hold, and only a person or an agent can tell. Hover on the citation, or run `memls review`, to see the change. It is an info \
        where the [doubt](evidence.md#doubt) is low.

        ```markdown
        - [kind:config] [area:net] The port is 8080, in `port.py:1`.
        ```

        Later, in `port.py`:

        ```diff
        -PORT = 8080
        +PORT = 9090
        ```

        If the fact holds, confirm it, which pins the code as it is now. Otherwise edit the entry or retire it.
        Nothing confirms by itself.
        """);
  }

  @Override
  boolean reports(Status status) {
    return status == Status.CHANGED;
  }

  @Override
  String advice(Verdict verdict) {
    return isSlight(verdict)
        ? " No changed line has a name or value that the fact gives."
        : " Check that the fact still holds.";
  }

  @Override
  Severity severity(Verdict verdict) {
    return isSlight(verdict) ? Severity.INFO : severity();
  }

  private static boolean isSlight(Verdict verdict) {
    return verdict.doubt().orElseThrow() == Doubt.LOW;
  }
}
