package dev.memls.cli;

import dev.memls.text.Spelling;
import dev.memls.text.Words;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says in one line what is wrong with a command line. */
final class UsageError {
  private UsageError() {}

  static String describe(ParameterException fault) {
    CommandSpec command = fault.getCommandLine().getCommandSpec();
    String help = " See \"" + command.qualifiedName() + " --help\".";
    if (fault instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      return unknown(command, unmatched.getUnmatched().get(0)) + help;
    }
    if (fault.getArgSpec() instanceof OptionSpec option
        && fault.getValue() != null
        && option.type().isEnum()) {
      return notAmong(option.longestName(), fault.getValue(), Words.ofConstants(option.type()));
    }
    return fault.getMessage() + "." + help;
  }

  static String notAmong(String flag, String value, List<String> allowed) {
    return "%s cannot be \"%s\". It can be %s.".formatted(flag, value, String.join(", ", allowed));
  }

  private static String unknown(CommandSpec command, String word) {
    if (word.startsWith("-")) {
      return "Unknown option \""
          + word
          + "\"."
          + Spelling.suggestion(word, command.optionsMap().keySet());
    }
    Set<String> commands = command.subcommands().keySet();
    String what = commands.isEmpty() ? "Unexpected argument" : "Unknown command";
    return what + " \"" + word + "\"." + Spelling.suggestion(word, commands);
  }
}
