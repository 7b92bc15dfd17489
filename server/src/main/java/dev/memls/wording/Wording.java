package dev.memls.wording;

import dev.memls.memory.Entry;
import dev.memls.memory.MemoryFile;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import java.util.EnumSet;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The words around a path or a name in an entry. It answers with the {@link Cue} that fired, and
 * does not ask whether the thing is there.
 */
public record Wording(MemoryFile file, Entry entry, Span mention) {
  private static final int LEAD_CHARS = 200;
  private static final int NEARBY_CHARS = 600;

  private static final Pattern CHECKLIST =
      Pattern.compile(
          "(?i)^before\\b|definition of done|\\b(?:review|pr|commit|release|quality) checklist");

  /** Names before this one in the same run, which share its lead. */
  private static final Pattern LISTED =
      Pattern.compile("(?:`[^`]{1,80}+`(?:,? (?:and|or) |, | ?/ ?)){1,12}(?=`$)");

  /** The end of a sentence, where the next one does not refer back to it. */
  private static final Pattern NEW_SUBJECT =
      Pattern.compile(
          "[.!?][*)]*+\\s++(?!(?:It|Its|This|That|They|These|Those|Both|All|Now|Since|Was|\\w++ed)\\b)(?=[A-Z][a-z]*+(?: [^\\s.]++){3})");

  private static final Pattern EXAMPLE =
      Pattern.compile(
          "(?i)\\b(?:e\\.g\\.|for example|a (?:reference|link) like)(?!\\p{L})[^.]{0,60}$");
  private static final Pattern ON_CITING =
      Pattern.compile("(?i)\\b(?:line numbers?|references?|cite|citing|citations?|format)\\b");

  /** What excuses a mention even if its subject was there when it was written. */
  public Optional<Excuse> excuse(boolean isPath) {
    boolean bare = !entry.source(mention).contains("/");
    return first(
        cue ->
            switch (cue.weight) {
              case ALWAYS -> true;
              case PATH -> isPath;
              case UNLESS_A_PATH -> !isPath;
              case WITHOUT_A_FOLDER -> bare;
              case FILE_NAME -> isPath && bare;
              case IF_GONE_ALREADY, IF_ONLY_WRITTEN_STALE, LIST -> false;
            });
  }

  /** What shows that the writer knew the subject to be gone. */
  public Optional<Excuse> past() {
    return first(cue -> cue.weight == Cue.Weight.IF_GONE_ALREADY);
  }

  /** The same, however faintly. */
  public Optional<Excuse> hint() {
    return past().or(() -> first(cue -> cue.weight == Cue.Weight.IF_ONLY_WRITTEN_STALE));
  }

  /** What says that the subject is gone, in an entry that states a present fact. */
  public Optional<Excuse> saysGone() {
    return first(EnumSet.of(Cue.REMOVED, Cue.WAS_REMOVED)::contains)
        .or(() -> Cue.PAST.findIn(sentence()).map(words -> new Excuse(Cue.PAST, words)))
        .or(
            () ->
                entry.struck().stream()
                    .filter(span -> span.contains(mention))
                    .findAny()
                    .map(span -> new Excuse(Cue.STRUCK, "~~")));
  }

  /** What makes it part of a dated or log-like file, section or line. */
  public Optional<Excuse> journal() {
    return first(EnumSet.of(Cue.JOURNAL_FILE, Cue.JOURNAL_HEADING, Cue.DATE)::contains);
  }

  /** Whether the words before a list, or those that end it, say that there are more. */
  public static boolean opensList(String lead, String end) {
    return Cue.SOME_FOLLOW.findIn(lead).or(() -> Cue.MORE_EXIST.findIn(end)).isPresent();
  }

  /** Whether the words before a list say that it has only what matters most. */
  public static boolean selects(String lead) {
    return Cue.SELECTION.findIn(lead).isPresent();
  }

  private Optional<Excuse> first(Predicate<Cue> wanted) {
    return Stream.of(Cue.values())
        .filter(wanted)
        .flatMap(
            cue ->
                texts(cue.scope)
                    .flatMap(text -> cue.findIn(text).stream())
                    .map(words -> new Excuse(cue, words)))
        .findFirst();
  }

  private Stream<String> texts(Cue.Scope scope) {
    return switch (scope) {
      case FILE -> fileNames();
      case HEADING -> above(entry -> entry.shape() == Entry.Shape.HEADING);
      case ABOVE -> above(any -> true);
      case OPENING -> Stream.of(entry.text());
      case TASK ->
          Stream.of(entry.text())
              .filter(
                  text ->
                      entry.shape() == Entry.Shape.CHECKBOX
                          && above(any -> true).noneMatch(CHECKLIST.asPredicate()));
      case STRUCK ->
          Stream.concat(Stream.of(entry), file.document().contextOf(entry).stream())
              .filter(passage -> !passage.struck().isEmpty())
              .map(Entry::text);
      case JUST_BEFORE -> Stream.of(LISTED.matcher(lead()).replaceFirst(""));
      case JUST_AFTER -> Stream.of(after());
      case LIST -> Stream.empty();
      case SENTENCE -> Stream.of(sentence());
      case SENTENCE_AND_PARENTS ->
          Stream.concat(
              Stream.of(before() + after()), above(entry -> entry.shape() != Entry.Shape.HEADING));
      case AROUND -> Stream.concat(Stream.of(sentence()), above(any -> true));
      case ANYWHERE -> Stream.concat(Stream.of(ownName(), before() + after()), above(any -> true));
    };
  }

  /** A file that agents load as a rule or a skill is named for its subject, as is its folder. */
  private Stream<String> fileNames() {
    boolean namedForSubject =
        file.name().matches("(?:AGENTS|CLAUDE|GEMINI|SKILL)\\.md|.*\\.mdc")
            || ("/" + file.path())
                .matches(".*/\\.?\\w*(?:rules|instructions|steering|skills|agents|commands)/.*");
    return Stream.concat(
        Stream.of(ownName()).filter(name -> !namedForSubject),
        Stream.of(PathText.folder(file.path()).split("/", -1))
            .filter(step -> step.matches("[._]?archived?s?")));
  }

  private String ownName() {
    return PathText.name(PathText.folder(file.path())) + "/" + file.name();
  }

  private Stream<String> above(Predicate<Entry> wanted) {
    return file.document().contextOf(entry).stream().filter(wanted).map(Entry::text);
  }

  /** Whether its sentence has said "e.g." or the like before it. */
  public boolean isExample() {
    return EXAMPLE.matcher(before()).find();
  }

  /** Whether it is an example of how to write a reference. */
  public boolean showsFormat() {
    return isExample() && ON_CITING.matcher(before()).find();
  }

  /** Whether another name stands nearby, as a whole word. */
  public boolean mentions(String name) {
    return Pattern.compile("(?<![\\w-])" + Pattern.quote(name) + "(?![\\w-])")
        .matcher(before() + after())
        .find();
  }

  private String lead() {
    return entry.source(
        new Span(Math.max(entry.span().start(), mention.start() - LEAD_CHARS), mention.start()));
  }

  /** Without the mention, whose own name may hold a date or "legacy". */
  private String sentence() {
    return before() + NEW_SUBJECT.split(after(), 2)[0];
  }

  /** From the line above or, in a code block, from a comment on it. */
  private String before() {
    int line = file.text().lineOf(mention.start());
    boolean alone =
        entry.shape() == Entry.Shape.CODE
            && !(line > 0 && file.text().line(line - 1).strip().startsWith("#"));
    int start =
        Math.max(
            file.text().lineStart(Math.max(0, alone ? line : line - 1)),
            Math.max(entry.fact().start(), mention.start() - NEARBY_CHARS));
    return entry.source(new Span(Math.min(start, mention.start()), mention.start()));
  }

  private String after() {
    int line = file.text().lineOf(mention.start());
    int end =
        Math.min(
            file.text().lineEnd(entry.shape() == Entry.Shape.CODE ? line : line + 1),
            Math.min(entry.fact().end(), mention.end() + NEARBY_CHARS));
    return entry.source(new Span(mention.end(), Math.max(end, mention.end())));
  }
}
