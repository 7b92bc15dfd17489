package dev.memls.lint.safety;

import dev.memls.lint.BlockContext;
import dev.memls.lint.Finding;
import dev.memls.lint.Fix;
import dev.memls.lint.Rule;
import dev.memls.lint.Subject;
import dev.memls.lint.tags.EntryFormat;
import dev.memls.memory.Block;
import dev.memls.memory.Format;
import dev.memls.project.Severity;
import dev.memls.secret.Secrets;
import dev.memls.text.Edit;
import dev.memls.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

public final class MachineIdentity extends Rule {
  private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)";

  private static final String ADVICE =
      "System memory should describe the machine without identifying it.";

  private record Mark(String what, Pattern pattern) {
    Mark(String what, String... regex) {
      this(what, Pattern.compile(String.join("", regex)));
    }
  }

  /** In a class of its own, so that only a project with system memory compiles the patterns. */
  private static final class Marks {
    static final List<Mark> ALL =
        List.of(
            new Mark(
                "the value of an environment variable",
                "(?<![\\w$-])[A-Z][A-Z0-9_]{2,}+ ?= ?[^\\s`$<=][^\\s`]*+"),
            new Mark(
                "an IP address",
                // IPv4, except version numbers and the two addresses that every machine has.
                "(?<![\\w.]|(?i:version|kernel|release|build|driver|sdk|chrome|chromium|edge|firefox) )",
                "(?!127\\.0\\.0\\.1|0\\.0\\.0\\.0)",
                "(?:" + OCTET + "\\.){3}" + OCTET + "(?!\\w|\\.\\d|-[A-Za-z])"),
            new Mark(
                "a MAC address",
                "(?<![\\w:-])\\p{XDigit}{2}([:-])(?:\\p{XDigit}{2}\\1){4}\\p{XDigit}{2}(?![\\w:-])"),
            new Mark(
                "an IP address",
                // Global, unique local and link-local IPv6.
                "(?<![\\w:])(?=[23fF]\\p{XDigit}{0,2}\\d|[fF][dDeE])",
                "\\p{XDigit}{4}(?:::?\\p{XDigit}{1,4}){1,7}(?![\\w:])(?<!^\\d{4}:\\d{2})"),
            new Mark(
                "a host name or machine id",
                "(?i)\\b(?:host ?name|machine[ _-]?id|serial[ _-]?number)(?: is|:| =|=)? `?",
                "(?=[a-z]*+[\\d.-]\\w|(?<=[:=`] ?|is )(?!(?:never|not|set|read|a|an|the|private|secret)\\b))",
                "\\w[\\w.-]*\\w"),
            new Mark(
                "a host name or machine id",
                "(?i)(?<![\\w./-])[a-z0-9][a-z0-9-]*+(?:\\.[a-z0-9-]++){0,4}?",
                "\\.(?:local|lan|internal|corp|home\\.arpa)(?![\\w-]|\\.\\w)"));

    /**
     * OpenCaw and Hephaera are stricter: they reject the words alone, any address and any
     * assignment.
     */
    static final Mark STRICT =
        new Mark(
            "something that this store's own validator takes for a machine's identity",
            "(?i)\\bhostname\\b|machine[ _-]*+id|serial[ _-]*+number",
            "|(?<!\\d)(?:\\d{1,3}\\.){3}\\d{1,3}(?!\\d)|\\b[a-z]\\w{2,}+ *+= *+\\S++|",
            EntryFormat.TAKEN_FOR_PRIVATE.pattern());

    static final List<Mark> WITH_STRICT = Stream.concat(ALL.stream(), Stream.of(STRICT)).toList();
  }

  public MachineIdentity() {
    super(
        "machine-identity",
        Severity.ERROR,
        """
        System memory holds an environment value, a host name, a machine id, or an IP or MAC address.

        `SYSTEM_MEMORY.md` is loaded in full for every task, on every machine. It should say what kind of
        machine this is, and not which one.

        In `.ai/SYSTEM_MEMORY.md`:

        ```markdown
        - The build machine is 192.0.2.17.
        ```

        The fix redacts the value.
        """);
  }

  @Override
  protected boolean mayBeMeant() {
    return true;
  }

  @Override
  protected boolean appliesTo(Format format) {
    return format == Format.LIST;
  }

  @Override
  protected void checkBlock(BlockContext context, Block block, List<Finding> found) {
    if (!context.systemMemory()) {
      return;
    }
    var seen = new ArrayList<Span>();
    for (Mark mark : context.validator() == null ? Marks.ALL : Marks.WITH_STRICT) {
      for (Matcher match = mark.pattern.matcher(block.source()); match.find(); ) {
        Span span = Span.of(match, 0);
        if (seen.stream().noneMatch(span::overlaps)) {
          seen.add(span);
          found.add(at(span, "This is " + mark.what + ". " + ADVICE, MachineIdentity::fixes));
        }
      }
    }
  }

  private static List<Fix> fixes(Subject subject, Span span) {
    return List.of(Fix.offer("Redact it", new Edit(span, Secrets.REDACTED)));
  }
}
