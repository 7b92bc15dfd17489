package dev.memls.lint.drift;

import dev.memls.claim.Claim;

public final class IncompleteList extends VerdictRule {
  public IncompleteList() {
    super(
        "incomplete-list",
        Claim.Kind.LIST,
        """
        A list was whole when it was written, and the code has gained members since.

        An agent takes the list for all there is. It may be a tree, bullets, a table, a shell block or a run of names in a
        sentence. [Claims](claims.md#what-is-read) says which sets it is held against, and when the finding is an info.

        In `AGENTS.md`:

        ```markdown
        An order's `State` is one of `DRAFT`, `PAID` or `SHIPPED`.
        ```

        Later, in `order.py`:

        ```diff
         class State(Enum):
             DRAFT = 1
             PAID = 2
             SHIPPED = 3
        +    REFUNDED = 4
        ```

        The fix adds the names, and leaves it to you to say what they are. To leave the list as it is, confirm it.
        That holds until the next new member.
        """);
  }
}
