package dev.memls.cli;

import dev.memls.command.UseCase;
import dev.memls.command.check.Review;
import dev.memls.engine.Engine;
import dev.memls.platform.Failure;
import dev.memls.secret.Secrets;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Takes a person at a terminal through the entries in doubt. */
record ReviewWalk(Engine engine, BufferedReader in, PrintStream out, UnaryOperator<String> place) {

  void through(List<Review.Item> items) throws IOException {
    int settled = 0;
    for (int i = 0; i < items.size(); i++) {
      out.print(
          Output.printable(
              "\n%s of %s  %s".formatted(i + 1, items.size(), items.get(i).describe(place))));
      Optional<Boolean> done = settle(items.get(i));
      if (done.isEmpty()) {
        break;
      }
      settled += done.get() ? 1 : 0;
    }
    out.println(
        items.isEmpty()
            ? "Nothing needs review."
            : "\nSettled %s of %s.".formatted(settled, items.size()));
  }

  /** Whether it was settled; empty to stop. */
  private Optional<Boolean> settle(Review.Item first) throws IOException {
    Review.Item item = first;
    while (true) {
      String answer =
          ask((item.confirmable() ? "[c]onfirm, " : "") + "[e]dit, [r]emove, [s]kip or [q]uit? ")
              .orElse("q")
              .toLowerCase(Locale.ROOT);
      if (answer.startsWith("q") || answer.startsWith("s")) {
        return answer.startsWith("q") ? Optional.empty() : Optional.of(false);
      }
      Map<String, Object> options = new HashMap<>(Map.of("entry", item.handle()));
      UseCase action = null;
      if (answer.startsWith("c")) {
        action = UseCase.CONFIRM;
      } else if (answer.startsWith("r") && agreesToChildren(item, options)) {
        action = UseCase.REMOVE;
      } else if (answer.startsWith("e") && edit(item, options)) {
        action = UseCase.UPDATE;
      }
      if (action != null) {
        options.put("seen", item.seen());
        if (run(action, options)) {
          return Optional.of(true);
        }
        item = shownAgainIfChanged(item);
      }
    }
  }

  private Review.Item shownAgainIfChanged(Review.Item item) {
    var queue =
        (Review.Queue)
            UseCase.REVIEW.run(engine, new Review.Options(List.of(item.file()), null, null));
    Optional<Review.Item> changed =
        queue.reviews().stream()
            .filter(now -> now.handle().equals(item.handle()) && !now.equals(item))
            .findFirst();
    changed.ifPresent(now -> out.print(Output.printable("\n" + now.describe(place))));
    return changed.orElse(item);
  }

  private boolean agreesToChildren(Review.Item item, Map<String, Object> options)
      throws IOException {
    options.put("children", !item.children().isEmpty());
    return item.children().isEmpty()
        || ask(Output.printable(item.nested()) + "Remove what is nested under it too? [y/N] ")
            .filter(answer -> answer.matches("(?i)y|yes"))
            .isPresent();
  }

  private boolean edit(Review.Item item, Map<String, Object> options) throws IOException {
    ask("The fact as it is now (empty keeps it): ")
        .filter(text -> !text.isEmpty())
        .ifPresent(text -> options.put("text", text));
    if (!item.confirmable()) {
      ask("Its code, as PATH:LINES or PATH#NAME (empty for none): ")
          .ifPresent(citation -> options.put("evidence", List.of(citation)));
    }
    boolean changed = options.size() > 1;
    options.put("confirm", item.confirmable());
    return changed;
  }

  private boolean run(UseCase action, Map<String, Object> options) {
    try {
      out.println(
          Output.printable(action.run(engine, OptionValues.record(action, options)).report()));
      return true;
    } catch (Failure e) {
      out.println(Output.printable(Secrets.mask(e.getMessage())));
      return false;
    }
  }

  private Optional<String> ask(String question) throws IOException {
    out.print(question);
    out.flush();
    return Optional.ofNullable(in.readLine()).map(String::strip);
  }
}
