package dev.memls.host;

import static java.util.Comparator.comparingInt;

import dev.memls.host.agent.ClaudeCode;
import dev.memls.host.agent.Cline;
import dev.memls.host.agent.Codex;
import dev.memls.host.agent.CopilotCli;
import dev.memls.host.agent.CopilotInVsCode;
import dev.memls.host.agent.Cursor;
import dev.memls.host.agent.Devin;
import dev.memls.host.agent.Gemini;
import dev.memls.host.agent.Kiro;
import dev.memls.host.agent.OpenClaw;
import dev.memls.host.agent.OpenCode;
import dev.memls.host.agent.Roo;
import dev.memls.host.agent.Windsurf;
import dev.memls.host.layout.Place;
import java.util.List;
import java.util.Optional;

/** Every agent that memls knows. */
public final class Hosts {
  public static final List<Host> ALL =
      List.of(
          new ClaudeCode(),
          new Codex(),
          new Cursor(),
          new CopilotInVsCode(),
          new CopilotCli(),
          new Gemini(),
          new Windsurf(),
          new Cline(),
          new Roo(),
          new Kiro(),
          new Devin(),
          new OpenCode(),
          new OpenClaw());

  /** A path in a folder, and the agent whose folder that is. */
  public record Owned(Host host, Place place) {}

  private Hosts() {}

  public static List<String> ids() {
    return ALL.stream().map(Host::id).toList();
  }

  public static Optional<Host> withId(String id) {
    return ALL.stream().filter(host -> host.id().equals(id)).findFirst();
  }

  /** The outermost folder decides, since a skill may hold examples of rules. */
  public static Optional<Owned> locate(String path) {
    if (!path.startsWith(".") && !path.contains("/.") && !path.startsWith("skills/")) {
      return Optional.empty();
    }
    return ALL.stream()
        .flatMap(
            host ->
                host.folders().stream()
                    .flatMap(folder -> folder.locate(path).stream())
                    .map(place -> new Owned(host, place)))
        .min(
            comparingInt((Owned owned) -> owned.place.base().length())
                .thenComparingInt(owned -> owned.place.inside().length()));
  }

  /** The agent whose own file this is. */
  public static Optional<Host> ownerOf(String path) {
    return locate(path)
        .map(Owned::host)
        .or(() -> ALL.stream().filter(host -> host.folderServedBy(path).isPresent()).findFirst());
  }

  /** The same with any other whose own file it is too. */
  public static List<Host> ownersOf(String path) {
    return locate(path)
        .map(
            owned ->
                ALL.stream().filter(host -> host.folderAt(owned.place.folder().path()).isPresent()))
        .orElseGet(() -> ALL.stream().filter(host -> host.folderServedBy(path).isPresent()))
        .toList();
  }
}
