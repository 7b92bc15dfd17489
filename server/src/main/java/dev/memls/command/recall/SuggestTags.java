package dev.memls.command.recall;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.memls.command.Arguments;
import dev.memls.command.Option;
import dev.memls.command.Result;
import dev.memls.engine.Engine;
import dev.memls.lint.tags.TagAdvice;
import dev.memls.memory.Entry;
import dev.memls.memory.EntryLine;
import dev.memls.memory.Kinds;
import dev.memls.memory.MemoryFile;
import dev.memls.memory.Tag;
import dev.memls.memory.TagUsage;
import dev.memls.platform.Failure;
import dev.memls.platform.Limits;
import dev.memls.project.Snapshot;
import dev.memls.secret.Secrets;
import dev.memls.text.Markdown;
import dev.memls.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Suggests tags for a fact that is about to be written. */
public final class SuggestTags {
  /** Options of {@code tags}. */
  public record Options(
      @Option(value = "The fact.", positional = true) @Nullable String text,
      @Option(value = "The file that it is about.", label = "PATH", kind = Option.Kind.PATH)
          @Nullable String file) {}

  /** A kind's tag, and what it is for. */
  public record Kind(String tag, String meaning) {}

  /**
   * Every kind, and the relevance tags that fit or are in use; each likeliest first.
   *
   * @param fact the text without a bullet's mark, its tags and its closing comment
   * @param given the tags that it had
   */
  public record Advice(List<Kind> kinds, List<String> relevance, String fact, List<String> given)
      implements Result {
    @Override
    public String text(UnaryOperator<String> place) {
      return kinds.stream()
              .map(kind -> String.format("%-19s %s\n", kind.tag, kind.meaning))
              .collect(joining())
          + "\n"
          + String.join(" ", relevance);
    }
  }

  private SuggestTags() {}

  public static Advice run(Engine engine, Options options) {
    Snapshot snapshot = engine.snapshot();
    String text =
        Words.oneLine(requireNonNullElse(options.text, ""))
            .replaceFirst("^(?:[-*+]|\\d++[.)]) ", "");
    Optional<Entry> bullet =
        MemoryFile.probe("- " + text).entries().stream().findFirst().filter(Entry::hasTags);
    String fact = bullet.map(Entry::text).orElse(text);
    String about =
        options.file == null
            ? ""
            : " " + Markdown.code("./" + Arguments.path(snapshot, options.file));
    MemoryFile probe =
        MemoryFile.probe("- " + EntryLine.body(List.of(), "About " + fact + about, Map.of()));
    var advice = new TagAdvice(snapshot, probe);
    Entry entry =
        probe.entries().stream()
            .findFirst()
            .orElseThrow(
                () ->
                    Failure.cannot(
                        "The text is longer than " + Limits.size(Limits.BLOCK_CHARS) + "."));
    Stream<String> used =
        TagUsage.byUse(TagUsage.count(snapshot.knowledge())).stream()
            .filter(tag -> !Tag.isKindTag(tag));
    return new Advice(
        advice.kinds(entry).stream()
            .map(tag -> new Kind(tag, Kinds.meaning(Tag.valueOf(tag))))
            .toList(),
        Stream.concat(
                options.text == null ? Stream.empty() : advice.relevance(entry).stream(), used)
            .distinct()
            .toList(),
        Secrets.mask(fact),
        bullet.map(Entry::tagNames).orElse(List.of()));
  }
}
