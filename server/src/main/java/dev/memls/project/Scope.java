package dev.memls.project;

import dev.memls.platform.Failure;
import dev.memls.platform.UserFolders;
import dev.memls.secret.Secrets;
import dev.memls.text.PathText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

  private static final Pattern OWN_FOLDER =
      Pattern.compile("(?:global|(session|agent)s/(" + NAME + "))(?:/.*)?");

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
          .map(folder -> new Scope(name, UserFolders.resolve(UserFolders.config(), folder), 0))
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
    String own = named.group(2) != null ? named.group(2) : current(sort).orElse(null);
    if (own == null) {
      throw Failure.cannot(
          "Name the %s, as %s:NAME or in %s.".formatted(sort, sort, variable(sort)));
    }
    if (!NAME.matcher(own).matches()) {
      throw Failure.cannot(
          "The "
              + sort
              + "'s name is at most 80 letters, digits, dots, hyphens and underscores, and starts with a letter or digit.");
    }
    Path folder = UserFolders.data().resolve(sort + "s").resolve(own);
    // The name becomes a folder's, and shows in results. One that is in use must stay readable.
    if (!Secrets.find(own).isEmpty() && !Files.isDirectory(folder)) {
      throw Failure.refused(
          "Refused (secret): the " + sort + "'s name looks like a secret. Choose another name.");
    }
    return List.of(new Scope(sort + ":" + own, folder, sort.equals("session") ? SESSION_DAYS : 0));
  }

  /** The scope in whose folder a file lies. */
  public static Optional<Scope> holding(Path file) {
    Path real = Roots.real(file);
    Path data = Roots.real(UserFolders.data());
    Matcher own =
        OWN_FOLDER.matcher(real.startsWith(data) ? PathText.of(data.relativize(real)) : "");
    if (own.matches()) {
      return named(own.group(1) == null ? "global" : own.group(1) + ":" + own.group(2)).stream()
          .findFirst();
    }
    return named(FEDERATED).stream().filter(scope -> scope.holds(real)).findFirst();
  }

  public boolean holds(Path file) {
    return Roots.real(file).startsWith(Roots.real(folder));
  }

  /** The scopes that a read merges, in order. */
  public static List<String> merged(@Nullable String session, @Nullable String agent) {
    var names = new ArrayList<String>();
    chosen("session", session).ifPresent(names::add);
    names.add(PROJECT);
    chosen("agent", agent).ifPresent(names::add);
    names.addAll(List.of("global", FEDERATED));
    return names;
  }

  private static Optional<String> chosen(String sort, @Nullable String given) {
    return Optional.ofNullable(given).or(() -> current(sort)).map(name -> sort + ":" + name);
  }

  private static Optional<String> current(String sort) {
    return Optional.ofNullable(System.getenv(variable(sort))).filter(name -> !name.isEmpty());
  }

  private static String variable(String sort) {
    return "MEMLS_" + sort.toUpperCase(Locale.ROOT);
  }
}
