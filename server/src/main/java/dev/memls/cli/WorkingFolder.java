package dev.memls.cli;

import static java.util.stream.Collectors.groupingBy;

import dev.memls.command.Option;
import dev.memls.host.Hosts;
import dev.memls.platform.Failure;
import dev.memls.project.Roots;
import dev.memls.text.PathText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the paths on a command line mean, and which projects they lie in. */
record WorkingFolder(Path folder) {

  /** An argument as the commands take it, where a relative path starts at the root. */
  String resolve(Option.Kind kind, String argument, boolean inOtherScope) {
    return switch (kind) {
      case TEXT -> argument;
      case PATH, PLACE -> ifHere(argument);
      case HOST -> Hosts.withId(argument).isPresent() ? argument : ifHere(argument);
      case OUTPUT -> argument.equals("-") ? argument : folder.resolve(argument).toString();
      case ENTRY -> !inOtherScope && argument.matches(".+:\\d+") ? ifHere(argument) : argument;
    };
  }

  /** Makes an argument absolute if it starts with a path that exists here. */
  private String ifHere(String argument) {
    for (Matcher end = PathText.PATH_END.matcher(argument); end.find(); ) {
      Optional<Path> file =
          PathText.resolve(folder, argument.substring(0, end.start())).filter(Files::exists);
      if (file.isPresent()) {
        return PathText.of(file.get().normalize()) + argument.substring(end.start());
      }
    }
    return argument.equals(".") ? PathText.of(folder) : argument;
  }

  /** The root that {@code --root} gives, else that of the project in which {@code inHand} lies. */
  Path root(@Nullable String given, String inHand) {
    if (given == null) {
      return Roots.of(
          PathText.resolve(folder, inHand)
              .filter(file -> folder.getFileSystem().getPath(inHand).isAbsolute())
              .orElse(folder),
          List.of(folder));
    }
    if (!Files.isDirectory(folder.resolve(given))) {
      throw Failure.cannot("--root: there is no folder " + given + ".");
    }
    return folder.resolve(given);
  }

  /** The options for each project that the named paths lie in. */
  Map<Path, Map<String, Object>> byRoot(@Nullable String given, Map<String, Object> values) {
    if (!(values.get("paths") instanceof List<?> paths)) {
      Object entry = values.containsKey("scope") ? "" : values.getOrDefault("entry", "");
      return Map.of(root(given, entry.toString().replaceFirst(":\\d+$", "")), values);
    }
    var byRoot = new LinkedHashMap<Path, Map<String, Object>>();
    paths.stream()
        .map(Object::toString)
        .collect(groupingBy(path -> root(given, path), LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (root, own) ->
                byRoot.computeIfAbsent(root, key -> new HashMap<>(values)).put("paths", own));
    return byRoot;
  }
}
