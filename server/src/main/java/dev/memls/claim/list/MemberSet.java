package dev.memls.claim.list;

import dev.memls.code.CodeVersion;
import dev.memls.git.History;
import java.util.List;
import java.util.Set;

/** Things that stand side by side in the code. It is a value, and can be read in any version. */
public sealed interface MemberSet permits FolderEntries, ManifestTasks, SiblingLines {
  /** In the code's order. */
  List<Member> in(CodeVersion code);

  /** The files and folders that it is read from. */
  Set<String> restsOn(CodeVersion code);

  /** Whether a list that had nearly all of it is, nine times in ten, meant to have all. */
  boolean isPlainlyMeantBy(ListedNames list);

  /** Where it is, for a message. */
  String describe(CodeVersion code);

  /** Whether a name is not there, not even in another form than the members have. */
  boolean lacks(String name, CodeVersion code);

  /** Whether a member that an earlier commit lacked is only one of that commit's, renamed. */
  default boolean isRenamed(Member member, History history, String since) {
    return false;
  }

  /** A quick test of whether a change to one of its files can have added or removed a member. */
  default boolean mayChangeWith(History.Change change) {
    return true;
  }
}
