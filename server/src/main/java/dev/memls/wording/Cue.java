package dev.memls.wording;

import dev.memls.memo.Lazy;
import dev.memls.memo.RecentCache;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The wordings that excuse a mention from being true now. {@code cues.tsv}, among the tests, has
 * examples that each must and must not match.
 */
public enum Cue {
  JOURNAL_FILE(
      "journal",
      Scope.FILE,
      Weight.ALWAYS,
      "journals?",
      "changelogs?",
      "history",
      "diary",
      "archived?s?",
      "session[-_ ]?(?:logs?|notes?|summary)",
      "sessions?(?=/)",
      "postmortems?",
      "retro(?:spective)?s?",
      "sprints?",
      "(?:decision|work)?logs?",
      "progress(?=\\.md)",
      "debug(?=\\.md)"),
  JOURNAL_HEADING(
      "journal",
      Scope.HEADING,
      Weight.ALWAYS,
      "change ?log",
      "journal",
      "release notes",
      "completed",
      "(?<!definition of )done",
      "lessons",
      // The history or log that a program keeps is one of its features.
      "(?<!chat |conversation |message |audit |access |event |error |command |git )(?:history|log$)",
      "(?<!api |protocol |schema )v\\d++\\.\\d++",
      "files (?:changed|modified|touched)",
      "(?:changed|modified) files",
      "changes made",
      "recent(?:ly)? (?:\\w++ )?(?:changes|updates|work|fixes|completed)",
      "历史|歷史|变更|更新日志|已完成",
      "履歴",
      "이력|변경 ?사항",
      "история",
      "historial|histórico|historique|verlauf"),
  DATE(
      "journal",
      Scope.ANYWHERE,
      Weight.ALWAYS,
      // When a file was last brought up to date makes no journal of it.
      "(?<!last (?:updated|reviewed|modified)\\W{1,6})(?<![\\d.])20\\d\\d(?:[-/.年][01]?\\d[-/.月][0-3]?\\d|[01]\\d[0-3]\\d|-[01]\\d)(?!\\d)",
      "(?<!\\d)[0-3]?\\d[/.][0-3]?\\d[/.]20\\d\\d",
      "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?(?: [0-3]?\\d(?:st|nd|rd|th)?,?)? 20\\d\\d"),
  WORK_DONE(
      "journal",
      Scope.OPENING,
      Weight.UNLESS_A_PATH,
      "added",
      "fixed",
      "implemented",
      "created",
      "updated",
      "refactored",
      "completed?",
      "done:"),
  PLAN("plan", Scope.TASK, Weight.ALWAYS, "\\[[ x]]"),
  STRUCK("past", Scope.STRUCK, Weight.ALWAYS, "~~"),
  REMOVED(
      "past",
      Scope.JUST_BEFORE,
      Weight.ALWAYS,
      "removed",
      "deleted",
      "dropped",
      "got rid of",
      "replace[sd]",
      "deprecated",
      "legacy",
      "old",
      "former(?:ly)?",
      "previously",
      "(?:renamed|moved|migrated|extracted|ported) from",
      "was(?: in| at| called| named)?"),
  WAS_REMOVED(
      "past",
      Scope.JUST_AFTER,
      Weight.ALWAYS,
      "(?:(?:is|are|was|were|has been|have been|will be) |\\(|[-—–:|] )(?:now )?(?:removed|deleted|gone|renamed|deprecated|retired|superseded|obsolete|no longer)",
      "no longer exists?",
      "(?:is|are) now",
      "became|has become",
      "已(?:[删刪]除?|移除|废弃|廢棄)|(?:は)?(?:削除|廃止)(?:済|され)"),
  DENIAL(
      "denial",
      Scope.JUST_BEFORE,
      Weight.ALWAYS,
      "no",
      "not",
      "never",
      "without",
      "instead of",
      "rather than",
      "avoid",
      "delete",
      "remove",
      "没有|不要"),
  FORBIDDEN("denial", Scope.ABOVE, Weight.ALWAYS, "(?:never|don['’]ts?|do not)(?=\\W*+$)"),
  EXAMPLE("example", Scope.JUST_BEFORE, Weight.ALWAYS, "e\\.g\\.,?", "such as", "like", "例如"),
  NAMING(
      "example",
      Scope.AROUND,
      Weight.WITHOUT_A_FOLDER,
      "naming",
      "(?:snake|camel|kebab|pascal)[ _-]?case",
      "(?<=`|`\\W) (?:suffix|prefix)",
      "命名"),
  PER_ITEM(
      "example",
      Scope.SENTENCE,
      Weight.FILE_NAME,
      "(?:each|every|per)[ -]\\w++(?:['’]s| has| contains| gets| folder| directory)"),
  MADE_LATER(
      "plan",
      Scope.JUST_BEFORE,
      Weight.PATH,
      "if",
      "creates?",
      "generates?",
      "writes?(?: to)?",
      "outputs?(?: to)?",
      "(?:temporary|scratch)(?: file| folder| directory)?"),
  OPTIONAL(
      "plan",
      Scope.JUST_AFTER,
      Weight.PATH,
      "[^.`]{0,60}?\\b(?:if|when|where) (?:present|any|it exists|they exist)",
      "(?:is|are) (?:auto-?)?generated"),
  PAST(
      "past",
      Scope.AROUND,
      Weight.IF_GONE_ALREADY,
      "remov(?:ed|al)",
      "deleted",
      "dropped",
      "eliminated",
      "(?:is|are) gone",
      "no (?:more|longer)",
      "(?:does|do)(?: not|n['’]t) exist",
      "renamed",
      "moved",
      "replaced",
      "merged",
      "inlined",
      "migrated",
      "consolidated",
      "(?:was|were) split|split (?:from|into)",
      "(?:extracted|ported) from",
      "retired",
      "superseded",
      "deprecated",
      "obsolete",
      "archived",
      "legacy",
      "the old",
      "former(?:ly)?",
      "previously",
      "originally",
      "used to (?:be|live|have|hold)",
      "was(?: in| at| called| named|:)",
      "(?:elimina|removi|borra|renombra)d[oa]s?|ya no",
      "(?:supprim|renomm)ée?s?|ancien(?:ne)?",
      "entfernt|gelöscht|umbenannt|nicht mehr|früher",
      "(?:удал[её]н|переименован)\\p{L}*+|больше не|раньше",
      "已删|[删刪]除|移除|退役|废弃|廢棄|弃用|已迁|迁[移至到]|[更改]名|重命名|不再|不存在|曾经|原[来先]|[原旧] ?(?=`)",
      "削除|廃止|移動済|以前",
      "삭제|제거|폐기|더 이상"),
  HINT(
      "past",
      Scope.SENTENCE_AND_PARENTS,
      Weight.IF_ONLY_WRITTEN_STALE,
      "no|not|never|\\w+n['’]t|avoid",
      "instead|rather|but|over|from",
      "was|were|had|used",
      "old(?:er)?|earlier|once|now|since|until|before",
      "again|back",
      "gone|dead|unused|stale",
      "(?:remov|delet|drop|renam|replac|migrat|deprecat|supersed|retir|revert|reintroduc|restor)\\w*+",
      "→|->|=>|❌|⚠",
      "[^\\p{IsLatin}\\P{L}]"),
  SOME_FOLLOW(
      "example",
      Scope.LIST,
      Weight.LIST,
      "(?:e\\.g\\.|such as|like|including|for example)(?=[^.;:]{0,30}+:?\\W*+$)",
      "examples?(?=\\W*+$)",
      "among others",
      "not exhaustive"),
  MORE_EXIST(
      "example",
      Scope.LIST,
      Weight.LIST,
      "etc",
      "(?:and|\\+|\\d) (?:more|others|so on)",
      "\\.\\.\\.|…",
      "等|など"),
  SELECTION(
      "example",
      Scope.LIST,
      Weight.LIST,
      "key",
      "main",
      "important",
      "common(?:ly)?",
      "notable",
      "essential",
      "useful",
      "quick");

  /** Where a cue is looked for. */
  enum Scope {
    /** The name of the memory file and of its folder, or an archive anywhere in its path. */
    FILE,
    /** The headings above. */
    HEADING,
    /** The headings, bullets and lead-in above. */
    ABOVE,
    /** The start of the passage. */
    OPENING,
    /** The box of a task, unless it is on a checklist, which is ticked anew for each change. */
    TASK,
    /** A passage with text that is struck through, or one above it. */
    STRUCK,
    /** Right before the mention, or before the run of names that it is one of. */
    JUST_BEFORE,
    JUST_AFTER,
    /** The lines next to the mention, up to the end of its sentence. */
    SENTENCE,
    /** The sentence, and the bullets and lead-in above. */
    SENTENCE_AND_PARENTS,
    /** The sentence, and all that it stands under. */
    AROUND,
    /** The lines next to the mention, all that it stands under, and the file's name. */
    ANYWHERE,
    /** What leads into a list, or ends it. */
    LIST
  }

  /** Which mentions a cue excuses. History outranks wording: most words for the past are weak. */
  enum Weight {
    ALWAYS,
    PATH,
    UNLESS_A_PATH,
    WITHOUT_A_FOLDER,
    /** A path without a folder. */
    FILE_NAME,
    /**
     * One whose subject was gone already when it was written, so that its writer may have known.
     */
    IF_GONE_ALREADY,
    /**
     * The same, where nothing but the day of its writing suggests that it is about this project.
     */
    IF_ONLY_WRITTEN_STALE,
    /** None, but a list for what it leaves out. */
    LIST
  }

  private static final String ARTICLES = "(?: (?:an?|the|any|new|use|add|create)\\b)*+";

  /** Scripts without spaces have no edges of words. */
  private static final String NOT_IN_WORD = "(?:(?<!\\p{IsLatin})|(?!\\p{IsLatin}))";

  private static final String WORD_ENDS = "(?:(?<!\\p{IsLatin})|(?!\\p{IsLatin}|-\\p{IsLatin}))";

  private static final int MOST_CHARS_KEPT = 1 << 17;

  private record Search(String text, Optional<String> words) {}

  private final String kind;
  final Scope scope;
  final Weight weight;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  final List<String> phrases;

  @SuppressWarnings("ImmutableEnumChecker") // It only puts off compiling the pattern.
  private final Lazy<Pattern> pattern = new Lazy<>(this::compile);

  @SuppressWarnings("ImmutableEnumChecker") // A heading is asked about for each mention under it.
  private final RecentCache<String, Search> searches =
      new RecentCache<>(MOST_CHARS_KEPT, search -> search.text.length() + 64);

  Cue(String kind, Scope scope, Weight weight, String... phrases) {
    this.kind = kind;
    this.scope = scope;
    this.weight = weight;
    this.phrases = List.of(phrases);
  }

  private Pattern compile() {
    String phrase = NOT_IN_WORD + "(" + String.join("|", phrases) + ")";
    return Pattern.compile(
        switch (scope) {
          case FILE -> phrase + "(?!\\p{IsLatin})";
          case OPENING, TASK -> "^\\W{0,4}?" + phrase + WORD_ENDS;
          case JUST_BEFORE -> "(?<!\\p{IsLatin}-)" + phrase + ARTICLES + "[\\s:(`\\[*]{0,6}$";
          case JUST_AFTER -> "^(?:\\(\\))?[`*)]{0,3} ?" + phrase + WORD_ENDS;
          default -> phrase + WORD_ENDS;
        },
        Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }

  /** The words by which it fires in a text of its scope. */
  Optional<String> findIn(String text) {
    return searches.get(text, () -> search(text)).words;
  }

  private Search search(String text) {
    Matcher found = pattern.get().matcher(text);
    return new Search(text, found.find() ? Optional.of(found.group(1)) : Optional.empty());
  }

  /** Past, denial, example, plan or journal. */
  String kind() {
    return kind;
  }
}
