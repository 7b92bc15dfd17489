package dev.memls.code.manifest.task;

import dev.memls.code.manifest.read.Line;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One file of rake tasks. Namespaces are told by indentation.
 *
 * @param patterns for the tasks that a gem adds or whose name is computed; {@code *} is any text
 * @param loads what it requires, loads or imports, as written
 */
record Rakefile(List<Definition> tasks, List<String> patterns, List<String> loads) {
  private record Namespace(int indent, String prefix) {}

  private static final String NAME = "(?::?[\"']([^\"']++)[\"']|:(\\w++)|(\\w++):(?!:))?";
  private static final Pattern NAMESPACE = Pattern.compile("namespace[\\s(]++" + NAME);
  private static final Pattern TASK =
      Pattern.compile("(?:^|[{|;]\\s*+)(?:task|multitask|file)[\\s(]++(?![=|.])" + NAME);
  private static final Pattern TASK_CLASS =
      Pattern.compile("^([\\w:]*Tasks?)\\.(?:new|create|define_task|install)\\b[\\s(]*+" + NAME);
  private static final Pattern LOAD =
      Pattern.compile("(?:require|require_relative|load|import)[\\s(]++[\"']([^\"']++)[\"']");

  /** Every .rake file is read anyway. */
  private static final Pattern COMPUTED_LOAD =
      Pattern.compile(
          "^(?!.*\\.rake\\b).*(?<![\\w.:])(?:require_relative|load|import)[ (]++(?![\"'=])");

  private static final Map<String, String> DEFAULT_NAMES =
      Map.of(
          "Rake::TestTask",
          "test",
          "Minitest::TestTask",
          "test",
          "RSpec::Core::RakeTask",
          "spec",
          "RuboCop::RakeTask",
          "rubocop",
          "YARD::Rake::YardocTask",
          "yard",
          "RDoc::Task",
          "rdoc");
  private static final List<String> BUNDLER_TASKS =
      List.of("build*", "install*", "release*", "clean*", "clobber*");
  private static final List<String> RAILS_TASKS =
      List.of(
          "db:*",
          "assets:*",
          "test*",
          "spec*",
          "log:*",
          "tmp:*",
          "app:*",
          "credentials:*",
          "zeitwerk:*",
          "*:install");

  static Rakefile parse(String path, String text) {
    var file = new Rakefile(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    var namespaces = new ArrayDeque<Namespace>();
    List<Line> lines = Line.of(text);
    for (int i = 0; i < lines.size(); i++) {
      Line line = lines.get(i);
      if (line.code().isEmpty()) {
        continue;
      }
      String code = line.text().strip();
      if (code.matches("(?:end|}|namespace|task|desc)(?!\\w).*+")) {
        namespaces.removeIf(open -> open.indent >= line.indent());
      }
      String prefix = namespaces.isEmpty() ? "" : namespaces.getLast().prefix;
      Matcher namespace = NAMESPACE.matcher(code);
      Matcher task = TASK.matcher(code);
      Matcher taskClass = TASK_CLASS.matcher(code);
      Matcher load = LOAD.matcher(code);
      if (namespace.lookingAt()) {
        prefix += name(namespace, 1, "*") + ":";
        namespaces.add(new Namespace(line.indent(), prefix));
      }
      if (task.find()) {
        file.add(
            new Definition(
                prefix + name(task, 1, "*"), path, line.number(), Line.blockAfter(lines, i)));
      } else if (taskClass.find()) {
        boolean namedByVariable =
            code.startsWith("(", taskClass.end() - 1) && !code.startsWith(")", taskClass.end());
        String name =
            prefix
                + name(
                    taskClass,
                    2,
                    namedByVariable ? "*" : DEFAULT_NAMES.getOrDefault(taskClass.group(1), "*"));
        file.add(new Definition(name, path, line.number(), Line.blockAfter(lines, i)));
        file.patterns.add(name + ":*");
      } else if (load.lookingAt()) {
        file.load(load.group(1));
      } else if (COMPUTED_LOAD.matcher(code).find()) {
        file.patterns.add("*");
      } else if (code.contains(".load_tasks")) {
        file.patterns.addAll(RAILS_TASKS);
      } else if (code.contains(".install_tasks")) {
        file.patterns.addAll(BUNDLER_TASKS);
      }
    }
    return file;
  }

  private void add(Definition task) {
    if (task.name().contains("*")) {
      patterns.add(task.name());
    } else {
      tasks.add(task);
    }
  }

  private void load(String name) {
    if (name.equals("bundler/gem_tasks") || name.equals("rake/clean")) {
      patterns.addAll(BUNDLER_TASKS);
    } else if (name.contains("/") && (name.contains("task") || name.contains("rake"))) {
      // A gem most often names its tasks after itself.
      patterns.add(name.substring(0, name.indexOf('/')) + "*");
    }
    loads.add(name);
  }

  /** The name in the three groups from {@code first}, with a star for what is interpolated. */
  private static String name(Matcher match, int first, String otherwise) {
    return IntStream.range(first, first + 3)
        .filter(group -> match.start(group) >= 0)
        .mapToObj(match::group)
        .findFirst()
        .map(name -> name.replaceAll("#\\{[^}]*+}?", "*"))
        .orElse(otherwise);
  }
}
