package dev.memls.command.recall;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.engine.Engine;
import dev.memls.memory.Entry;
import dev.memls.platform.Failure;
import dev.memls.platform.Json;
import dev.memls.project.Scope;
import dev.memls.search.Search;
import dev.memls.secret.Secrets;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks fixed questions, to catch an edit that makes a fact unfindable. */
public final class Verify {
  public static final String FILE = "verify.json";
  private static final int TOP = 5;

  /** Options of {@code verify}. */
  public record Options(
      @Option(
              value =
                  "The questions, as JSON; - for standard input. The default is verify.json in the store.",
              label = "FILE",
              positional = true,
              kind = Option.Kind.PATH)
          @Nullable String file,
      @Nullable String text) {}

  /**
   * One item of the file.
   *
   * @param expect the answering entry: its id, {@code FILE:LINE}, or a part of its text
   */
  public record Question(
      @Nullable String question, List<String> paraphrases, @Nullable String expect) {}

  /** A question whose entry did not come, and those that came {@code instead}. */
  public record Miss(String question, String expect, List<Hit> instead) {
    private String describe(UnaryOperator<String> place) {
      String hits =
          instead.stream()
              .map(hit -> "\n  " + hit.address(place) + ": " + hit.text())
              .collect(joining());
      return "\"%s\" does not find \"%s\". It finds%s\n"
          .formatted(question, expect, instead.isEmpty() ? " nothing." : ":" + hits);
    }
  }

  /** How many questions and paraphrases were asked, and which failed. */
  public record Outcome(int asked, List<Miss> misses, @JsonIgnore List<String> remarks)
      implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return misses.stream().map(miss -> miss.describe(place)).collect(joining())
          + "%s of %s found their entry in the top %s."
              .formatted(asked - misses.size(), Words.count(asked, "question"), TOP);
    }

    @Override
    public boolean failed() {
      return !misses.isEmpty();
    }
  }

  private Verify() {}

  /** Only the project's own memory is searched, so the outcome is the same on every machine. */
  public static Outcome run(Engine engine, Options options) {
    String file = requireNonNullElse(options.file, engine.snapshot().store().path(FILE));
    Question[] questions =
        Json.read(Arguments.input(engine.snapshot(), file, options.text), Question[].class, file);
    var recall = new Recall(engine, List.of(Scope.PROJECT));
    var misses = new ArrayList<Miss>();
    var remarks = new LinkedHashSet<String>();
    int asked = 0;
    for (Question item : questions) {
      if (item == null) {
        throw Failure.cannot(file + " holds a null where a question should be.");
      }
      String expect = Arguments.required(item.expect, "\"expect\" with every question of " + file);
      for (String question :
          Stream.concat(
                  Stream.of(
                      Arguments.required(item.question, "\"question\" in every item of " + file)),
                  item.paraphrases.stream())
              .toList()) {
        Search.Ranked ranked = recall.find(question, Search.Mode.HYBRID, fact -> true, TOP, true);
        List<Hit> top = ranked.facts().stream().limit(TOP).map(recall::hit).toList();
        asked++;
        if (ranked.withoutModel()) {
          remarks.add(Query.NO_MODEL);
        }
        if (top.stream().noneMatch(hit -> answers(hit, expect))) {
          misses.add(new Miss(Secrets.mask(question), Secrets.mask(expect), top));
        }
      }
    }
    if (asked == 0) {
      throw Failure.cannot(file + " holds no question.");
    }
    return new Outcome(asked, misses, List.copyOf(remarks));
  }

  private static boolean answers(Hit hit, String expect) {
    return expect.equals(hit.id())
        || expect.equals(hit.address(path -> path))
        || Entry.plain(hit.text()).contains(Entry.plain(Words.oneLine(expect)));
  }
}
