package dev.memls.lint.drift;

import dev.memls.claim.Claim;
import dev.memls.claim.Status;
import dev.memls.verdict.Verdict;

public final class EvidenceMissing extends VerdictRule {
  public EvidenceMissing() {
    super(
        "evidence-missing",
        Claim.Kind.PATH,
        """
        A cited file, range or declaration is gone.

        An agent that looks for it wastes its time, or makes it anew. Much only looks like a citation, so in
        prose a path counts only if git's history has it and the text does not speak of the past.
        [Evidence](evidence.md#citations) has the whole rule.

        ```markdown
        - [kind:component] [area:auth] Sessions are checked in `src/session.ts:10-20`.
        ```

        Edit the entry, or retire it.
        """);
  }

  @Override
  boolean reports(Status status) {
    return status == Status.MISSING;
  }

  @Override
  String advice(Verdict verdict) {
    return verdict.file().isTagged(verdict.entry())
        ? " Correct the citation, or retire the entry."
        : verdict.evidence().isPresent()
            ? " Correct this passage, or confirm it with other evidence."
            : " Correct this line, or delete it.";
  }
}
