package dev.memls.git;

import dev.memls.secret.Secrets;
import dev.memls.text.Words;
import java.time.Instant;
import org.eclipse.jgit.revwalk.RevCommit;

/**
 * A commit, as far as a message needs it.
 *
 * @param written its author's date, which a rebase keeps
 */
public record Commit(String id, String subject, String author, Instant time, Instant written) {
  static Commit of(RevCommit commit) {
    return new Commit(
        commit.name(),
        commit.getShortMessage(),
        commit.getAuthorIdent().getName(),
        Instant.ofEpochSecond(commit.getCommitTime()),
        commit.getAuthorIdent().getWhenAsInstant());
  }

  public String shortId() {
    return id.substring(0, 7);
  }

  /** Such as: 3f2a1bc "Raise the default port". */
  public String describe() {
    return shortId() + " \"" + Words.shorten(Secrets.mask(subject), 72) + "\"";
  }
}
