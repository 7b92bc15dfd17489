package dev.memls.code.manifest.task;

import dev.memls.code.manifest.task.TaskUse.Kind;
import dev.memls.code.manifest.task.TaskUse.Selector;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words of a command, and the index of the one that names the tool. */
record Invocation(Tool tool, List<String> words, int start) {
  /** An option with its value, or an operand, whose option is empty. The place is the value's. */
  record Argument(String option, String value, int word, int offset) {
    boolean isOperand() {
      return option.isEmpty();
    }

    /** The parts of the value that match, each with its own place. */
    Stream<Argument> parts(Pattern part) {
      return part.matcher(value)
          .results()
          .map(found -> new Argument(option, found.group(), word, offset + found.start()));
    }
  }

  /** The options that take a value and those that do not, and what each of them selects. */
  record Options(
      Map<String, Selector> valued, Set<String> otherValued, Map<String, Selector> flags) {
    boolean takesValue(String option) {
      return valued.containsKey(option) || otherValued.contains(option);
    }

    Map<Selector, List<String>> selectors(List<Argument> arguments) {
      var selectors = new EnumMap<Selector, List<String>>(Selector.class);
      for (Argument argument : arguments) {
        Selector selector = valued.getOrDefault(argument.option, flags.get(argument.option));
        if (selector != null) {
          selectors.computeIfAbsent(selector, key -> new ArrayList<>()).add(argument.value);
        }
      }
      return selectors;
    }
  }

  /** The arguments up to any {@code --}. */
  List<Argument> arguments(Options options) {
    var arguments = new ArrayList<Argument>();
    for (int at = start + 1; at < words.size() && !words.get(at).equals("--"); at++) {
      String word = words.get(at);
      int equals = word.indexOf('=');
      if (!word.startsWith("-")) {
        arguments.add(new Argument("", word, at, 0));
      } else if (options.takesValue(word) && at + 1 < words.size()) {
        at++;
        arguments.add(new Argument(word, words.get(at), at, 0));
      } else if (equals > 0) {
        arguments.add(
            new Argument(word.substring(0, equals), word.substring(equals + 1), at, equals + 1));
      } else if (word.length() > 2
          && !options.flags.containsKey(word)
          && options.takesValue(word.substring(0, 2))) {
        arguments.add(new Argument(word.substring(0, 2), word.substring(2), at, 2));
      } else {
        arguments.add(new Argument(word, "", at, 0));
      }
    }
    return arguments;
  }

  static List<Argument> operands(List<Argument> arguments) {
    return arguments.stream().filter(Argument::isOperand).toList();
  }

  static boolean hasAny(List<Argument> arguments, Set<String> options) {
    return arguments.stream().anyMatch(argument -> options.contains(argument.option));
  }

  TaskUse use(Argument argument, Kind kind, Map<Selector, List<String>> selectors) {
    return new TaskUse(
        argument.word, argument.offset, tool, kind, argument.value, Map.copyOf(selectors));
  }
}
