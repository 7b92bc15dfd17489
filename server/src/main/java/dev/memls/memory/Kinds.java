package dev.memls.memory;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The values of {@code kind:} that a store accepts. */
public record Kinds(List<String> names) {
  private static final Map<String, String> MEANINGS =
      meanings(
          """
      architecture  How the parts fit together.
      bug           A known fault, with its cause or its workaround.
      command       A command worth knowing, and when to run it.
      component     What a file, folder or module is for.
      config        A setting, where it lives and what it does.
      convention    How things are done in this project.
      decision      A choice that was made, and why.
      dependency    A library or service that the project relies on.
      entrypoint    Where a program or a request starts.
      environment   Something true of a machine, platform or deployment.
      gotcha        A trap: something that does not work as one would expect.
      test          How something is tested, or how to run the tests.
      tooling       A build, lint or development tool.
      workflow      The steps of a recurring job.
      pattern       A way of solving a problem that recurs in the code.
      failure       An approach that was tried and did not work.
      glossary      What a term means here.
      plan          Work that is intended and not yet done.
      hypothesis    A guess that nobody has verified.
      user          Who the user is and what they prefer.
      feedback      A correction that the user gave.
      project       Context that the code does not show, such as a deadline.
      reference     Where to find something outside the project.
      """);

  /** The fourteen that OpenCaw's and Hephaera's validators accept. */
  public static final Kinds CLASSIC = new Kinds(MEANINGS.keySet().stream().limit(14).toList());

  private static Map<String, String> meanings(String table) {
    var meanings = new LinkedHashMap<String, String>();
    table
        .lines()
        .forEach(
            row ->
                meanings.put(
                    row.substring(0, row.indexOf(' ')), row.substring(row.indexOf(' ')).strip()));
    return meanings;
  }

  public static Kinds builtInAnd(List<String> own) {
    return new Kinds(Stream.concat(MEANINGS.keySet().stream(), own.stream()).distinct().toList());
  }

  public static boolean isBuiltIn(String kind) {
    return MEANINGS.containsKey(kind);
  }

  public static String meaning(String kind) {
    return MEANINGS.getOrDefault(kind, "A kind from this project's settings.");
  }

  /** Each as a tag, such as {@code kind:bug}. */
  public List<String> tags() {
    return names.stream().map(name -> "kind:" + name).toList();
  }

  public boolean has(String kind) {
    return names.contains(kind);
  }
}
