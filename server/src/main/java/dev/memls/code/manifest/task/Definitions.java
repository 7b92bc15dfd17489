package dev.memls.code.manifest.task;

import dev.memls.code.manifest.read.Data;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Collects what a tool's manifests define. */
final class Definitions {
  private final Set<String> manifests = new LinkedHashSet<>();
  private final Set<String> workspaces = new HashSet<>();
  private final Map<String, Definition> byName = new LinkedHashMap<>();
  private final Map<String, Definition> byOtherSpelling = new HashMap<>();
  private final List<Predicate<String>> possible = new ArrayList<>();

  /** False from the second time on, so that a workspace is not read once for each member. */
  boolean entersWorkspace(String root) {
    return workspaces.add(root);
  }

  void addManifest(String path) {
    manifests.add(path);
  }

  void add(Definition definition) {
    byName.merge(
        definition.name(),
        definition,
        (first, later) -> first.body().isEmpty() && !later.body().isEmpty() ? later : first);
  }

  /** Adds each entry of a table, such as the scripts of a package.json. */
  void addTable(String path, Data table) {
    addManifest(path);
    table.children().forEach(entry -> add(Definition.of(path, entry)));
  }

  /** Another way to name a definition, which is not listed on its own. */
  void addSpelling(String name, Definition definition) {
    byOtherSpelling.putIfAbsent(name, definition);
  }

  /** Names that may work though no definition is seen. */
  void addPossible(Predicate<String> names) {
    possible.add(names);
  }

  /** The same for a name in which {@code wildcard} stands for any text. */
  void addPattern(String name, char wildcard) {
    String prefix = name.substring(0, name.indexOf(wildcard));
    String suffix = name.substring(name.lastIndexOf(wildcard) + 1);
    addPossible(other -> other.startsWith(prefix) && other.endsWith(suffix));
  }

  List<Definition> all() {
    return List.copyOf(byName.values());
  }

  Lookup lookUp(String name, boolean complete, Set<String> consulted) {
    Definition definition = byName.getOrDefault(name, byOtherSpelling.get(name));
    if (definition != null) {
      return new Lookup.Defined(definition, consulted);
    }
    return complete && possible.stream().noneMatch(names -> names.test(name))
        ? new Lookup.Absent(List.copyOf(manifests), all(), consulted)
        : new Lookup.Unknown(consulted);
  }
}
