package dev.memls.host;

import dev.memls.host.layout.Budget;
import dev.memls.host.layout.Fault;
import dev.memls.host.layout.FileKind;
import dev.memls.host.layout.Folder;
import dev.memls.host.layout.Place;
import dev.memls.host.layout.Trigger;
import dev.memls.host.layout.When;
import dev.memls.memory.MemoryFile;
import dev.memls.text.Glob;
import dev.memls.text.PathText;
import dev.memls.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What one agent loads when it starts in one folder and works at one place. The agent's class fills
 * it in.
 */
public final class Loading {

  /** A file that it passes over, and why, as a sentence. */
  public record Skipped(String file, String why) {}

  private final Host host;
  private final ProjectFiles files;
  private final String start;
  private final String folder;
  private final @Nullable String workedOn;

  /** By the path behind any link. */
  private final Map<String, Load> loads = new LinkedHashMap<>();

  private final List<Skipped> skipped = new ArrayList<>();

  private Loading(
      Host host, ProjectFiles files, String start, String folder, @Nullable String workedOn) {
    this.host = host;
    this.files = files;
    this.start = start;
    this.folder = PathText.isWithin(folder, start) ? folder : start;
    this.workedOn = workedOn;
    host.load(this);
  }

  /** At its start or, with {@code workedOn}, once it has read that file. */
  public static Loading of(Host host, ProjectFiles files, String start, @Nullable String workedOn) {
    return new Loading(
        host, files, start, workedOn == null ? start : PathText.folder(workedOn), workedOn);
  }

  /** When it starts in the root, and goes on to work in a folder. */
  public static Loading fromRoot(Host host, ProjectFiles files, String folder) {
    return new Loading(host, files, "", folder, null);
  }

  public Host host() {
    return host;
  }

  /** In the agent's order. */
  public List<Load> loads() {
    return List.copyOf(loads.values());
  }

  public Optional<Load> of(MemoryFile file) {
    return Optional.ofNullable(loads.get(files.read(file.path()).orElse(file).path()));
  }

  public List<Skipped> skipped() {
    return skipped.stream()
        .filter(one -> files.read(one.file).flatMap(this::of).isEmpty())
        .distinct()
        .toList();
  }

  public ProjectFiles files() {
    return files;
  }

  /** From the root down to where it works. */
  public List<String> folders() {
    return PathText.foldersDownTo(folder);
  }

  public String start() {
    return start;
  }

  /** From the root down to where it starts. */
  public List<String> foldersAtStart() {
    return PathText.foldersDownTo(start);
  }

  /** From below where it starts down to where it works. */
  public List<String> laterFolders() {
    return folders().subList(foldersAtStart().size(), folders().size());
  }

  /** Adds each of these instruction files that {@code base} has. */
  public void add(String base, String... names) {
    for (String name : names) {
      add(base, name, file -> null);
    }
  }

  public void add(String base, String name, Function<MemoryFile, @Nullable Budget> budget) {
    String path = PathText.join(base, name);
    files.read(path).ifPresent(file -> put(placed(base, path, file, budget.apply(file))));
  }

  /** Adds a file wherever it lies, such as one outside the project. */
  public void addAlways(String path, Function<MemoryFile, @Nullable Budget> budget) {
    files.read(path).ifPresent(file -> put(placed("", path, file, budget.apply(file))));
  }

  /** Adds a file that it loads only on a choice of the user, such as that of a mode. */
  public void addOnChoice(String path, String why) {
    files
        .read(path)
        .ifPresent(file -> put(new Load(host, path, file, When.MANUAL, why, null, null)));
  }

  /** Takes out what it has added so far and does not load after all, for a reason. */
  public void drop(Predicate<Load> dropped, String why) {
    for (Load load : loads().stream().filter(dropped).toList()) {
      loads.remove(load.file().path());
      skipped.add(new Skipped(load.path(), why));
    }
  }

  /** The first of these that {@code base} has. The others are noted as passed over. */
  public Optional<String> firstOf(String base, List<String> names) {
    List<String> there =
        names.stream().filter(name -> files.read(PathText.join(base, name)).isPresent()).toList();
    there.stream()
        .skip(1)
        .forEach(name -> skip(PathText.join(base, name), PathText.join(base, there.get(0))));
    return there.stream().findFirst();
  }

  /** Notes that a file, if it is there, gives way to another. */
  public void skip(String path, String instead) {
    if (files.read(path).isPresent()) {
      skipped.add(new Skipped(path, "%s reads %s instead.".formatted(host.name(), instead)));
    }
  }

  /** Adds the files of these folders in {@code base}. */
  public void add(String base, Folder... folders) {
    for (Folder one : folders) {
      for (String path : files.below(PathText.join(base, one.listed()))) {
        one.locate(path)
            .filter(place -> place.isTaken() && !isInInnerFolder(place))
            .ifPresent(place -> files.read(path).ifPresent(file -> add(place, file)));
      }
    }
  }

  /** A folder of rules may hold one of workflows. */
  private boolean isInInnerFolder(Place place) {
    return host.folders().stream()
        .anyMatch(
            inner ->
                inner.path().startsWith(place.folder().path() + "/")
                    && inner.locate(place.path()).isPresent());
  }

  private void add(Place place, MemoryFile file) {
    Optional<Fault> fatal =
        host.faults(place, file, files).stream().filter(Fault::fatal).findFirst();
    if (fatal.isPresent()) {
      skipped.add(new Skipped(place.path(), fatal.get().message()));
      return;
    }
    boolean isRule = place.folder().kind() == FileKind.RULE;
    Trigger trigger = host.trigger(place.folder().kind(), file.header());
    Budget budget = host.budget(place.folder().kind(), file).orElse(null);
    String mode = place.mode().map(name -> "in " + name + " mode").orElse("");
    if (isRule && trigger.when() == When.GLOB) {
      // A rule's globs do not hold for what it imports.
      putImports(placed(place.base(), place.path(), file, null));
    }
    if (isRule && !mode.isEmpty()) {
      addOnChoice(place.path(), mode);
    } else if (trigger.when() == When.ALWAYS) {
      put(placed(place.base(), place.path(), file, budget));
    } else if (trigger.when() != When.GLOB
        || (workedOn == null && mayMatchHere(trigger, place.base()))) {
      String why = trigger.describe() + (mode.isEmpty() ? "" : ", " + mode);
      put(new Load(host, place.path(), file, trigger.when(), why, budget, null));
    } else if (workedOn != null) {
      // A skill's globs count from where the agent starts, and only have it offered.
      matching(trigger.globs(), PathText.relative(isRule ? place.base() : start, workedOn))
          .ifPresent(
              glob ->
                  put(
                      isRule
                          ? new Load(
                              host, place.path(), file, When.PATH, "for " + glob, budget, null)
                          : new Load(
                              host,
                              place.path(),
                              file,
                              When.ON_REQUEST,
                              Trigger.of(When.ON_REQUEST).describe(),
                              budget,
                              null)));
    }
  }

  private boolean mayMatchHere(Trigger trigger, String base) {
    return trigger.globs().stream()
        .map(glob -> PathText.join(base, glob.contains("/") ? Glob.fixedPart(glob) : ""))
        .anyMatch(fixed -> PathText.isWithin(fixed, folder) || PathText.isWithin(folder, fixed));
  }

  /** The last glob that matches decides, and one that starts with "!" says no. */
  private Optional<String> matching(List<String> globs, String path) {
    return globs.stream()
        .filter(glob -> host.matches(glob.replaceFirst("^!", ""), path))
        .reduce((first, last) -> last)
        .filter(glob -> !glob.startsWith("!"));
  }

  private Load placed(String base, String path, MemoryFile file, @Nullable Budget budget) {
    return new Load(
        host,
        path,
        file,
        base.isEmpty() ? When.ALWAYS : When.PATH,
        base.isEmpty() ? "always" : "for work in " + base + "/",
        budget,
        null);
  }

  private void put(Load load) {
    if (loads.putIfAbsent(load.file().path(), load) == null && load.when().isAutomatic()) {
      putImports(load);
    }
  }

  private void putImports(Load load) {
    if (!host.followsImportsOf(load.path())) {
      return;
    }
    Imports.Reach reach = Imports.from(List.of(load.file()), host.imports(), files::read);
    for (Imports.Import found : reach.followed()) {
      MemoryFile file = files.read(found.path()).orElseThrow();
      loads.putIfAbsent(
          file.path(),
          new Load(
              host,
              found.path(),
              file,
              load.when(),
              "through " + found.from().path(),
              null,
              found.from().path()));
    }
    reach
        .tooDeep()
        .forEach(
            found ->
                skipped.add(
                    new Skipped(
                        found.path(),
                        "%s follows imports only %s deep."
                            .formatted(host.name(), Words.count(host.imports().hops(), "hop")))));
    reach
        .unread()
        .forEach(
            found ->
                skipped.add(
                    new Skipped(
                        found.path(),
                        "%s takes no import from the way that %s writes it."
                            .formatted(host.name(), found.from().path()))));
  }
}
