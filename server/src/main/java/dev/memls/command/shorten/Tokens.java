package dev.memls.command.shorten;

import static java.util.stream.Collectors.joining;

import dev.memls.change.Change;
import dev.memls.host.layout.Budget;
import java.util.List;

/** How many tokens an agent has without asking, before a change and after it. */
public record Tokens(String host, String name, int before, int after) {
  static Tokens of(AgentView view, Change change) {
    return new Tokens(
        view.host().id(),
        view.host().name(),
        view.tokens(change.base()),
        view.tokens(change.now()));
  }

  static String table(String title, List<Tokens> all) {
    int width = all.stream().mapToInt(tokens -> tokens.name.length()).max().orElse(1);
    return all.stream()
        .filter(tokens -> tokens.before + tokens.after > 0)
        .map(
            tokens ->
                Budget.format(
                    "  %-" + width + "s  %,6d -> %,6d", tokens.name, tokens.before, tokens.after))
        .collect(joining("\n", title + ", before and after:\n", ""));
  }
}
