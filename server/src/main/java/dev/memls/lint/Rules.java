package dev.memls.lint;

import dev.memls.lint.consistency.ConflictingEntry;
import dev.memls.lint.consistency.DivergedCopy;
import dev.memls.lint.consistency.DuplicateEntry;
import dev.memls.lint.consistency.DuplicateId;
import dev.memls.lint.drift.DanglingLink;
import dev.memls.lint.drift.EvidenceChanged;
import dev.memls.lint.drift.EvidenceMissing;
import dev.memls.lint.drift.EvidenceMoved;
import dev.memls.lint.drift.IncompleteList;
import dev.memls.lint.drift.StaleCommand;
import dev.memls.lint.drift.StaleDependency;
import dev.memls.lint.drift.StaleMap;
import dev.memls.lint.drift.StaleName;
import dev.memls.lint.drift.StaleValue;
import dev.memls.lint.drift.UnknownReference;
import dev.memls.lint.loading.IncompletePage;
import dev.memls.lint.loading.NeverLoaded;
import dev.memls.lint.loading.OrphanPage;
import dev.memls.lint.loading.OverBudget;
import dev.memls.lint.safety.AbsolutePath;
import dev.memls.lint.safety.HiddenText;
import dev.memls.lint.safety.MachineIdentity;
import dev.memls.lint.safety.PersonalPath;
import dev.memls.lint.safety.SecretRule;
import dev.memls.lint.tags.EmptyEntry;
import dev.memls.lint.tags.EntryFormat;
import dev.memls.lint.tags.MalformedTag;
import dev.memls.lint.tags.MissingKind;
import dev.memls.lint.tags.MissingRelevance;
import dev.memls.lint.tags.MultipleKinds;
import dev.memls.lint.tags.UnknownKind;
import dev.memls.lint.tags.UntaggedFile;
import dev.memls.lint.validity.InvalidCheckpoint;
import dev.memls.lint.validity.InvalidEncoding;
import dev.memls.lint.validity.InvalidLedger;
import dev.memls.lint.validity.InvalidSettings;
import dev.memls.lint.validity.MergeConflict;
import dev.memls.lint.validity.UncheckedFile;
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
          new DuplicateId(),
          new ConflictingEntry(),
          new DivergedCopy(),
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
          new StaleName(),
          new StaleCommand(),
          new StaleDependency(),
          new StaleValue(),
          new IncompleteList(),
          new UnknownReference(),
          new StaleMap(),
          new OverBudget(),
          new NeverLoaded(),
          new DanglingLink(),
          new OrphanPage(),
          new IncompletePage(),
          new InvalidCheckpoint(),
          new InvalidEncoding(),
          new InvalidSettings(),
          new InvalidLedger(),
          new UncheckedFile());

  private Rules() {}

  public static List<String> ids() {
    return ALL.stream().map(Rule::id).toList();
  }

  public static String describeUnknown(String id) {
    return "Unknown rule \"" + id + "\"." + Spelling.suggestion(id, ids());
  }
}
