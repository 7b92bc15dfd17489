package dev.memls.command.setup;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.memls.host.hook.HookFormat;
import dev.memls.host.hook.Wiring;
import dev.memls.platform.Failure;
import dev.memls.platform.Json;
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
record AgentSetup(HookFormat format) {
  private static final Pattern ANY_HOOK = Pattern.compile("\\bmemls hook \\w");

  /** Each of the agent's files, by its path. */
  Map<String, Rewriter.Rewrite> rewrites(boolean first) {
    var rewrites = new LinkedHashMap<String, Rewriter.Rewrite>();
    List<String> server = Launcher.serverCommand();
    format.wirings(server).stream()
        .collect(groupingBy(Wiring::file, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (path, wirings) ->
                rewrites.put(
                    path,
                    new Rewriter.Rewrite(
                        text -> add(text, wirings), text -> remove(text, wirings), first)));
    format
        .tomlWirings(server)
        .forEach(
            (path, lines) ->
                rewrites.put(
                    path,
                    new Rewriter.Rewrite(
                        text -> addToToml(text, lines),
                        text -> removeFromToml(text, path),
                        first)));
    return rewrites;
  }

  /** The file that gets the hooks. */
  String hooksFile() {
    return format.wirings(Launcher.serverCommand()).get(0).file();
  }

  /** Whether some JSON holds a hook that setup wrote. */
  boolean hasOwnHook(String json) {
    return json.contains(Json.compact(format.command()));
  }

  private static String add(String text, List<Wiring> wirings) {
    var json = new JsonText(text.isBlank() ? "{}\n" : text);
    for (Wiring wiring : wirings) {
      String before = json.text();
      if (json.at(wiring.keys())
          .filter(there -> ANY_HOOK.matcher(there.span().in(before)).find())
          .isEmpty()) {
        json = json.with(wiring.keys(), wiring.value(), wiring.inList());
      }
    }
    return json.text();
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
    JsonNode there = Json.settings(json.text()).at("/" + String.join("/", keys));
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

  private static String addToToml(String text, String lines) {
    try {
      var toml = new TomlMapper();
      String added =
          toml.readTree(text).at("/mcp_servers/memls").isMissingNode()
              ? MarkedLines.with(text, lines.lines().toList())
              : text;
      toml.readTree(added);
      return added;
    } catch (JsonProcessingException e) {
      throw Failure.refused("it is not valid TOML, or its mcp_servers takes no further table.");
    }
  }

  private String removeFromToml(String text, String path) {
    List<String> there = MarkedLines.in(text);
    boolean own =
        Launcher.SERVER_COMMANDS.stream()
            .map(server -> format.tomlWirings(server).getOrDefault(path, ""))
            .anyMatch(lines -> lines.lines().toList().equals(there));
    return own ? MarkedLines.with(text, List.of()) : text;
  }
}
