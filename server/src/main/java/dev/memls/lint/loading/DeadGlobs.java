package dev.memls.lint.loading;

import static java.util.Comparator.comparingInt;

import dev.memls.code.CurrentCode;
import dev.memls.code.Renames;
import dev.memls.git.WorkTree;
import dev.memls.host.Host;
import dev.memls.host.layout.Fault;
import dev.memls.host.layout.Place;
import dev.memls.host.layout.Trigger;
import dev.memls.lint.Subject;
import dev.memls.text.Glob;
import dev.memls.text.PathText;
import dev.memls.text.Span;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the globs of a rule that match no file. One among others that do match may be there for
 * files to come, so it counts only if it once matched.
 */
record DeadGlobs(Subject subject, Host host, Place place) {
  /** Classes, negation, groups and many or nested braces, on which agents differ. */
  private static final Pattern UNREAD =
      Pattern.compile("^[!/~]|[\\[(\\\\$<]|\\.\\./|\\{[^}]*\\{|(?:\\{.*){4}");

  private static final int LONGEST = 200;

  Stream<Fault> find() {
    Trigger trigger = host.trigger(place.folder().kind(), subject.file().header());
    List<String> wanted = trigger.globs().stream().filter(glob -> !glob.startsWith("!")).toList();
    List<String> dead = wanted.stream().filter(glob -> !mayMatch(glob)).toList();
    boolean all = dead.size() == wanted.size();
    return all
        ? dead.stream().limit(1).map(glob -> describe(glob, trigger, dead.size()))
        : dead.stream()
            .filter(glob -> successor(glob).isPresent())
            .map(glob -> describe(glob, trigger, 0));
  }

  /** {@code dead} is how many globs the rule has, if none of them matches. */
  private Fault describe(String glob, Trigger trigger, int dead) {
    int at = subject.source(trigger.span()).indexOf(glob);
    Span span =
        at < 0 ? trigger.span() : new Span(at, at + glob.length()).shift(trigger.span().start());
    Optional<String> meant = successor(glob);
    String advice =
        meant
            .map(other -> " Did you mean `" + other + "`?")
            .orElse(" Correct the glob, or remove the rule.");
    Fault fault =
        dead == 0
            ? Fault.partial(span, "`%s` matches no file.%s".formatted(glob, advice))
            : Fault.fatal(
                span,
                "`%s` matches no file%s, so %s never loads this rule for one.%s"
                    .formatted(
                        glob, dead > 1 ? ", nor do the other globs" : "", host.name(), advice));
    return meant
        .filter(other -> at >= 0)
        .map(fault::mendedByWriting)
        .orElse(fault)
        .causedBy(PathText.join(place.base(), Glob.fixedPart(glob)));
  }

  /** The same glob without "./", or for the folder that took the place of its own. */
  private Optional<String> successor(String glob) {
    String fixed = Glob.fixedPart(glob);
    String rest = glob.substring(fixed.length());
    Stream<String> moved =
        Stream.of(PathText.join(place.base(), fixed))
            .filter(
                path ->
                    !fixed.isEmpty()
                        && subject.snapshot().disk().workTree().below(path).stream()
                            .noneMatch(subject.snapshot()::exists))
            .flatMap(
                path -> {
                  CurrentCode code = subject.code();
                  return Renames.ofFolder(code, path).or(() -> Renames.ofFile(code, path)).stream();
                })
            .map(path -> PathText.relative(place.base(), path) + rest);
    return Stream.concat(Stream.of(glob.replaceFirst("^\\./", "")), moved)
        .filter(other -> !other.equals(glob) && matchesAFile(other))
        .findFirst();
  }

  /** What git ignores, or has in a submodule, may be there on another machine. */
  private boolean mayMatch(String glob) {
    if (glob.length() > LONGEST || UNREAD.matcher(glob).find() || matchesAFile(glob)) {
      return true;
    }
    WorkTree tree = subject.snapshot().disk().workTree();
    String example =
        PathText.join(
            place.base(),
            glob.replaceAll("\\{([^,}]*+)[^}]*+}", "$1")
                .replace("**/", "")
                .replaceAll("[*?]++", "a"));
    return tree.isIgnored(example, false) || tree.submoduleOf(example).isPresent();
  }

  private boolean matchesAFile(String glob) {
    // Most paths lack the glob's longest plain run, which is quick to see.
    String plain =
        Stream.of(glob.split("\\{[^}]*+}|[*?/]", -1))
            .max(comparingInt(String::length))
            .orElse("")
            .toLowerCase(Locale.ROOT);
    return subject.snapshot().disk().workTree().below(place.base()).stream()
        .filter(path -> plain.equals(".") || path.toLowerCase(Locale.ROOT).contains(plain))
        .anyMatch(
            path ->
                (host.matches(glob, PathText.relative(place.base(), path))
                        || host.matches(glob, path))
                    && subject.snapshot().exists(path));
  }
}
