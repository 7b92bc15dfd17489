package dev.memls.code.manifest.task;

import dev.memls.code.manifest.read.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One makefile, with its variables not yet expanded. Both branches of a condition count.
 *
 * @param rules each named by all that stands before its colon
 * @param computesRules whether it calls a function that may make up more rules
 */
record Makefile(
    List<Definition> rules,
    List<Assignment> assignments,
    List<String> includes,
    boolean computesRules) {
  record Assignment(String name, boolean appends, String value) {}

  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "(?:(?:export|override|private)\\s++){0,3}([^\\s:=+?!]++)\\s*+([:+?!]{0,3})=(.*+)");
  private static final Pattern INCLUDE = Pattern.compile("[-s]?include\\s++([^:].*+)");
  private static final Pattern DEFINE =
      Pattern.compile("(?:(?:export|override)\\s++)?define\\s++[^:].*+");
  private static final Pattern DIRECTIVE =
      Pattern.compile("(?:ifn?eq|ifn?def|else|export|unexport|vpath)[\\s(]++[^:].*+");
  private static final Pattern COMPUTED = Pattern.compile("\\$[({](?:eval|call|foreach)\\s");

  private static final Pattern EVAL = Pattern.compile("\\$[({]eval\\s");

  static Makefile parse(String path, String text) {
    var rules = new ArrayList<Definition>();
    var assignments = new ArrayList<Assignment>();
    var includes = new ArrayList<String>();
    boolean computesRules = false;
    int openDefines = 0;
    List<Line> lines = Line.joined(text);
    for (int i = 0; i < lines.size(); i++) {
      String code = lines.get(i).code();
      if (lines.get(i).text().startsWith("\t")) {
        continue;
      }
      Matcher assignment = ASSIGNMENT.matcher(code);
      Matcher include = INCLUDE.matcher(code);
      int colon = colon(code);
      if (DEFINE.matcher(code).matches()) {
        openDefines++;
      } else if (openDefines > 0) {
        openDefines -= code.equals("endef") ? 1 : 0;
      } else if (assignment.matches()) {
        String value = assignment.group(2).equals("!") ? "%" : assignment.group(3).strip();
        assignments.add(
            new Assignment(assignment.group(1), assignment.group(2).equals("+"), value));
      } else if (include.matches()) {
        includes.add(include.group(1));
      } else if (!DIRECTIVE.matcher(code).matches()) {
        if (colon > 0) {
          String prerequisites = code.substring(colon + 1).replaceFirst("^:", "").strip();
          String body = (prerequisites + "\n" + Line.blockAfter(lines, i)).strip();
          rules.add(
              new Definition(
                  code.substring(0, colon).replace("\\:", ":"), path, lines.get(i).number(), body));
        } else {
          computesRules |= COMPUTED.matcher(code).find();
        }
      }
      computesRules |= code.startsWith(".RECIPEPREFIX") || EVAL.matcher(code).find();
    }
    return new Makefile(rules, assignments, includes, computesRules);
  }

  /** The colon that ends a rule's targets: not escaped, nor inside a variable. */
  private static int colon(String code) {
    int depth = 0;
    for (int i = 0; i < code.length(); i++) {
      switch (code.charAt(i)) {
        case '(', '{' -> depth++;
        case ')', '}' -> depth--;
        case '\\' -> i++;
        default -> {
          if (code.charAt(i) == ':' && depth == 0) {
            return i;
          }
        }
      }
    }
    return -1;
  }
}
