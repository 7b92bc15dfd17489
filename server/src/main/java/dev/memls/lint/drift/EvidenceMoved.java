package dev.memls.lint.drift;

import dev.memls.claim.Claim;
import dev.memls.claim.Status;
import dev.memls.project.Severity;
import dev.memls.verdict.Verdict;

public final class EvidenceMoved extends VerdictRule {
  public EvidenceMoved() {
    super(
        "evidence-moved",
        Claim.Kind.PATH,
        """
        Cited code is unchanged or only reformatted, and now stands elsewhere.

        The fact still holds, but the citation sends its reader to the wrong place. It is a warning when the
        code went to another path, and an info when it only shifted within its file.
        [Evidence](evidence.md) says how code is followed.

        ```markdown
        - [kind:config] [area:net] The port is 8080, in `port.py:1`.
        ```

        Later, in `port.py`:

        ```diff
        +import os
         PORT = 8080
        ```

        Rewriting the citation is safe, except for a file whose old path was written only in part.
        """);
  }

  @Override
  boolean reports(Status status) {
    return status == Status.MOVED;
  }

  @Override
  String advice(Verdict verdict) {
    return verdict.file().isTagged(verdict.entry())
        ? " Update the citation."
        : " Correct this line.";
  }

  @Override
  Severity severity(Verdict verdict) {
    return verdict.isCitation() && verdict.path().equals(verdict.cited().path())
        ? Severity.INFO
        : severity();
  }

  @Override
  protected boolean hasSafeFix() {
    return true;
  }
}
