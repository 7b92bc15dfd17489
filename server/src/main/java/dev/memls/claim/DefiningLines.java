package dev.memls.claim;

import dev.memls.code.CodeFiles;
import dev.memls.code.Occurrence;
import dev.memls.text.PathText;
import java.util.regex.Pattern;

/**
 * Tells from its line whether a name is defined there or merely used, in any language. A name that
 * a project only uses belongs to a library, and advice about it stays good when the last use goes.
 */
final class DefiningLines {
  /** How surely a line defines a name, from least to most. */
  enum Sort {
    USE,
    /** A string, as for a setting, a tool or a column. */
    QUOTED,
    /** The left side of an assignment, or a key. */
    ASSIGNED,
    DECLARED
  }

  private static final Pattern IMPORT =
      Pattern.compile("^\\s*+(?:import|from|use|using|require|#include|} from)\\b|\\brequire\\(");
  private static final Pattern KEYWORD =
      Pattern.compile(
          "(?:^|[^\\w.])(?<!as )(?:def\\w*+-?|func|function\\*?|fn|fun|sub|proc|class|struct|enum|interface|type|typealias|trait|protocol|actor"
              + "|const|let|var|val|static|local|module|mod|namespace|package|object|record|message|rpc|service|model|macro_rules!|define|data|newtype"
              + "|(?i:(?:create|create or replace) (?:table|view|index|function)(?: if not exists)?))"
              + " ++(?:mut |\\([^)]*+\\) *+|<[^>]*+> *+|[\\w\"]++[.:])?[\"`]?$");

  /** As in {@code __tablename__ = "orders"} or {@code create_table :orders}. */
  private static final Pattern TABLE =
      Pattern.compile("(?i)table(?:_?name_*+|\\(name)?[ (=]{1,3}[\"':]$");

  /** A type, with any modifiers, as in {@code private static int} or {@code char *}. */
  private static final Pattern TYPE =
      Pattern.compile(
          "\\s*+(?!(?:return|new|await|throw|raise|yield|else|elif|if|while|with|assert|go|defer|try|echo|export|not|extends|implements|case)\\b)[\\w@][\\w<>\\[\\],.?:*& ]*(?<![,:.]) [*&]*+");

  private static final Pattern AFTER_TYPE = Pattern.compile("\\s*+(?:[(;{]|=(?!=))");
  private static final Pattern METHOD =
      Pattern.compile("(?:<.*>)?\\([^()]*+\\)(?::.*| )?\\{\\s*+| :: .*");
  private static final Pattern BEFORE_KEY =
      Pattern.compile(
          "\\s*+(?:self\\.|this\\.|exports?[ .]|pub |case |readonly |[@\"']|[\\w-]++\\.)*+");
  private static final Pattern AFTER_KEY =
      Pattern.compile("[\"']?\\s*+(?:[:?]?=(?!=)|\\??:(?!:))|\\s++[\\w*\\[\\].]++\\s*+(?:`|$)");
  private static final Pattern VARIANT = Pattern.compile("\\s*+(?:,\\s*+$|\\{|\\([^()]*+\\),)");

  private DefiningLines() {}

  static Sort sort(Occurrence found) {
    String before = found.before();
    String after = found.after();
    if (isImport(found)) {
      return Sort.USE;
    }
    boolean hasTypes =
        !PathText.extension(found.path()).matches("|ya?ml|json|toml|sh|bash|html|py|rb");
    if (KEYWORD.matcher(before).find()
        || TABLE.matcher(before).find()
        || (hasTypes && TYPE.matcher(before).matches() && AFTER_TYPE.matcher(after).lookingAt())
        || (before.isBlank() && METHOD.matcher(after).matches())) {
      return Sort.DECLARED;
    }
    if ((BEFORE_KEY.matcher(before).matches() && AFTER_KEY.matcher(after).lookingAt())
        || (before.isBlank()
            && PathText.extension(found.path()).matches("rs|java|cs|kt|h|c|cpp")
            && VARIANT.matcher(after).lookingAt())) {
      return Sort.ASSIGNED;
    }
    // A test or a list in JSON quotes all sorts of other people's names.
    boolean telling =
        !CodeFiles.isTest(found.path())
            && (!found.path().endsWith(".json") || before.contains("\"name\""));
    return telling && isQuoted(before, after) ? Sort.QUOTED : Sort.USE;
  }

  static boolean isImport(Occurrence found) {
    return IMPORT.matcher(found.before() + found.after()).find();
  }

  private static boolean isQuoted(String before, String after) {
    return !before.isEmpty()
        && !after.isEmpty()
        && "\"'`".indexOf(after.charAt(0)) >= 0
        && before.endsWith(after.substring(0, 1));
  }
}
