package dev.memls.lint;

import dev.memls.text.Spelling;
import java.util.List;

/** Every rule, in the order of the rules page. */
public final class Rules {
  public static final List<Rule> ALL =
      List.of(
          new MissingKind(),
          new MultipleKinds(),
          new UnknownKind(),
          new MissingRelevance(),
          new MalformedTag(),
          new EmptyEntry(),
          new DuplicateEntry(),
          new EntryFormat(),
          new UntaggedFile(),
          new SecretRule(),
          new PersonalPath(),
          new AbsolutePath(),
          new MachineIdentity(),
          new HiddenText(),
          new MergeConflict(),
          new EvidenceMoved(),
          new EvidenceChanged(),
          new EvidenceMissing(),
          new StaleMap(),
          new OverBudget(),
          new DanglingLink(),
          new OrphanPage(),
          new IncompletePage(),
          new InvalidCheckpoint(),
          new InvalidEncoding(),
          new InvalidSettings(),
          new UncheckedFile());

  private Rules() {}

  public static List<String> ids() {
    return ALL.stream().map(Rule::id).toList();
  }

  public static String describeUnknown(String id) {
    return "Unknown rule \"" + id + "\"." + Spelling.suggestion(id, ids());
  }
}
