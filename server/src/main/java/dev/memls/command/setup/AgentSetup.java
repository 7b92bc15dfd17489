package dev.memls.command.setup;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.memls.host.hook.HookFormat;
import dev.memls.host.hook.SearchPath;
import dev.memls.host.hook.Wiring;
import dev.memls.platform.Failure;
import dev.memls.platform.Json;
import dev.memls.project.Disk;
import dev.memls.text.Edit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Adds memls to the text of an agent's settings, or takes it out. A hook or a server that the user
 * wrote or changed stays as it is, both ways.
 */
record AgentSetup(HookFormat format, Disk disk) {
  private static final Pattern ANY_HOOK = Pattern.compile("\\bmemls hook \\w");

  /** Each of the agent's files, by its path. */
  Map<String, Rewriter.Rewrite> rewrites(boolean first) {
    var rewrites = new LinkedHashMap<String, Rewriter.Rewrite>();
    List<String> server = Launcher.serverCommand(disk);
    format.wirings(server).stream()
        .collect(groupingBy(Wiring::file, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (path, wirings) ->
                rewrites.put(
                    format.alternativeTo(path).filter(disk::exists).orElse(path),
                    new Rewriter.Rewrite(
                        text -> add(text, wirings), text -> remove(text, wirings), first)));
    format
        .tomlWirings(server)
        .forEach(
            (path, lines) ->
                rewrites.put(
                    path,
                    new Rewriter.Rewrite(
                        text -> addToToml(text, path, lines),
                        text -> removeFromToml(text, path),
                        first)));
    format
        .scripts()
        .forEach((path, text) -> rewrites.put(path, Rewriter.Rewrite.ofWholeFile(text, first)));
    return rewrites;
  }

  /** Whether some text holds a hook that setup wrote. */
  boolean hasOwnHook(String text) {
    return upgraded(text, format.searchPath()).contains(Json.compact(format.command()));
  }

  /** Brings a command that version 1 of the settings has to today's form. */
  private static String upgraded(String text, String searchPath) {
    return text.replace(escaped(SearchPath.FROM_ROOT), escaped(searchPath));
  }

  private static String escaped(String text) {
    String quoted = Json.compact(text);
    return quoted.substring(1, quoted.length() - 1);
  }

  private String add(String text, List<Wiring> wirings) {
    var json = new JsonText(text.isBlank() ? "{}\n" : text);
    for (Wiring wiring : wirings) {
      json = upgrade(json, wiring);
      String before = json.text();
      if (json.at(wiring.keys())
          .filter(there -> ANY_HOOK.matcher(there.span().in(before)).find())
          .isEmpty()) {
        json = json.with(wiring.keys(), wiring.value(), wiring.inList());
      }
    }
    return json.text();
  }

  /** It changes only the command and the list of tools, so a timeout that the user set stays. */
  private JsonText upgrade(JsonText json, Wiring wiring) {
    var edits = new ArrayList<Edit>();
    for (JsonText.Node there : json.at(wiring.keys()).stream().toList()) {
      if (isOwnServer(json, wiring.keys())) {
        edits.add(
            new Edit(
                there.span(),
                upgraded(there.span().in(json.text()), SearchPath.FROM_WORKING_FOLDER)));
      }
      for (JsonText.Node item : there.children()) {
        String hook = item.span().in(json.text());
        if (hasOwnHook(hook)) {
          String matcher = Json.tree(wiring.value()).path("matcher").asText();
          edits.add(
              new Edit(
                  item.span(),
                  upgraded(hook, format.searchPath())
                      .replace(
                          Json.compact(format.tools().matcherOfVersion1()),
                          Json.compact(matcher))));
        }
      }
    }
    return new JsonText(Edit.apply(json.text(), edits));
  }

  /** Empty if nothing else is left in the file. */
  private String remove(String text, List<Wiring> wirings) {
    if (text.isBlank()) {
      return text;
    }
    var json = new JsonText(text);
    for (Wiring wiring : wirings) {
      JsonText left =
          wiring.inList()
              ? withoutHooks(json, wiring.keys())
              : isOwnServer(json, wiring.keys()) ? without(json, wiring.keys()) : json;
      json = left.equals(json) ? json : withoutEmpty(left, wiring.keys());
    }
    return !json.text().equals(text)
            && json.text().matches("\\s*+\\{\\s*+(?:\"version\": 1\\s*+)?}\\s*+")
        ? ""
        : json.text();
  }

  /** A teammate's set-up may have written either command. */
  private boolean isOwnServer(JsonText json, List<String> keys) {
    if (!keys.contains("memls") || json.at(keys).isEmpty()) {
      return false;
    }
    JsonNode there =
        Json.settings(upgraded(json.text(), SearchPath.FROM_WORKING_FOLDER))
            .at("/" + String.join("/", keys));
    return Launcher.SERVER_COMMANDS.stream()
        .flatMap(server -> format.wirings(server).stream())
        .anyMatch(own -> own.keys().equals(keys) && Json.tree(own.value()).equals(there));
  }

  /** Of a group that has someone else's handlers too, only memls's goes. */
  private JsonText withoutHooks(JsonText json, List<String> keys) {
    for (JsonText.Node list : json.at(keys).stream().toList()) {
      for (JsonText.Node item : list.children()) {
        if (hasOwnHook(item.span().in(json.text()))) {
          Optional<JsonText.Node> shared =
              item.child("hooks").filter(handlers -> handlers.children().size() > 1);
          return withoutHooks(
              shared
                  .flatMap(
                      handlers ->
                          handlers.children().stream()
                              .filter(handler -> hasOwnHook(handler.span().in(json.text())))
                              .findFirst()
                              .map(handler -> json.without(handlers, handler)))
                  .orElseGet(() -> json.without(list, item)),
              keys);
        }
      }
    }
    return json;
  }

  private static JsonText without(JsonText json, List<String> keys) {
    return json.at(keys)
        .map(node -> json.without(json.at(keys.subList(0, keys.size() - 1)).orElseThrow(), node))
        .orElse(json);
  }

  private static JsonText withoutEmpty(JsonText json, List<String> keys) {
    return keys.isEmpty()
        ? json
        : withoutEmpty(
            json.at(keys).filter(json::isEmpty).isPresent() ? without(json, keys) : json,
            keys.subList(0, keys.size() - 1));
  }

  private String addToToml(String text, String path, String lines) {
    try {
      var toml = new TomlMapper();
      String added =
          toml.readTree(text).at("/mcp_servers/memls").isMissingNode()
              ? MarkedLines.with(text, lines.lines().toList())
              : isOwnInToml(text, path) ? MarkedLines.with(text, markedLines(text)) : text;
      toml.readTree(added);
      return added;
    } catch (JsonProcessingException e) {
      throw Failure.refused("it is not valid TOML, or its mcp_servers takes no further table.");
    }
  }

  private String removeFromToml(String text, String path) {
    return isOwnInToml(text, path) ? MarkedLines.with(text, List.of()) : text;
  }

  private boolean isOwnInToml(String text, String path) {
    return Launcher.SERVER_COMMANDS.stream()
        .map(server -> format.tomlWirings(server).getOrDefault(path, ""))
        .anyMatch(lines -> lines.lines().toList().equals(markedLines(text)));
  }

  private static List<String> markedLines(String toml) {
    return MarkedLines.in(upgraded(toml, SearchPath.FROM_WORKING_FOLDER));
  }
}
