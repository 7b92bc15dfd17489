package dev.memls.project;

import dev.memls.Failure;
import dev.memls.UserFolders;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder of memory, in the store's format, that belongs to no project.
 *
 * @param name such as {@code global} or {@code session:review}
 * @param retentionDays after how many days its entries expire; 0 for never
 */
public record Scope(String name, Path folder, int retentionDays) {
  public static final String PROJECT = "project";
  public static final String FEDERATED = "federated";

  private static final int SESSION_DAYS = 14;
  private static final Pattern NAMED = Pattern.compile("(session|agent)(?::(.*))?");
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][\\w.-]{0,79}");

  /**
   * The folders that a name stands for. A bare {@code session} or {@code agent} takes its name from
   * the environment.
   */
  public static List<Scope> named(String name) {
    if (name.equals("global")) {
      return List.of(new Scope(name, UserFolders.data().resolve("global"), 0));
    }
    if (name.equals(FEDERATED)) {
      return UserSettings.read().federated().stream()
          .map(
              folder ->
                  new Scope(
                      name,
                      folder.startsWith("~/")
                          ? UserFolders.home().resolve(folder.substring(2))
                          : UserFolders.config().resolve(folder),
                      0))
          .toList();
    }
    Matcher named = NAMED.matcher(name);
    if (!named.matches()) {
      throw Failure.cannot(
          "Unknown scope \""
              + name
              + "\". The scopes are project, global, session:NAME, agent:NAME and federated.");
    }
    String sort = named.group(1);
    String own =
        named.group(2) != null
            ? named.group(2)
            : current(sort)
                .orElseThrow(
                    () ->
                        Failure.cannot(
                            "Name the "
                                + sort
                                + ", as "
                                + sort
                                + ":NAME or in "
                                + variable(sort)
                                + "."));
    if (!NAME.matcher(own).matches()) {
      throw Failure.cannot(
          "The name of a "
              + sort
              + " is at most 80 letters, digits, dots, hyphens and underscores, and starts with a letter or digit.");
    }
    return List.of(
        new Scope(
            sort + ":" + own,
            UserFolders.data().resolve(sort + "s").resolve(own),
            sort.equals("session") ? SESSION_DAYS : 0));
  }

  /** The scopes that a read merges, in order. */
  public static List<String> merged(@Nullable String session, @Nullable String agent) {
    BiFunction<String, Optional<String>, Stream<String>> ifNamed =
        (sort, given) -> given.or(() -> current(sort)).stream().map(name -> sort + ":" + name);
    return Stream.of(
            ifNamed.apply("session", Optional.ofNullable(session)),
            Stream.of(PROJECT),
            ifNamed.apply("agent", Optional.ofNullable(agent)),
            Stream.of("global", FEDERATED))
        .flatMap(Function.identity())
        .toList();
  }

  private static Optional<String> current(String sort) {
    return Optional.ofNullable(System.getenv(variable(sort))).filter(name -> !name.isEmpty());
  }

  private static String variable(String sort) {
    return "MEMLS_" + sort.toUpperCase(Locale.ROOT);
  }
}
