package dev.memls.mcp;

import static java.util.Objects.requireNonNull;

import dev.memls.change.Editor;
import dev.memls.engine.Engine;
import dev.memls.memo.Cache;
import dev.memls.platform.Log;
import dev.memls.project.Project;
import dev.memls.project.Roots;
import dev.memls.search.Indexing;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.spec.McpSchema;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which project the server is for: the one that it was given, else one of the client's roots, else
 * that of its working folder.
 */
final class ServedProject {
  private final Path own;
  private final boolean given;
  private final Cache<Path, Engine> engines = new Cache<>();
  private volatile @Nullable Path chosen;

  ServedProject(Path own, boolean given) {
    this.own = own;
    this.given = given;
  }

  Engine engine(McpSyncServerExchange client) {
    if (chosen == null) {
      follow(
          given
                  || client.getClientCapabilities() == null
                  || client.getClientCapabilities().roots() == null
              ? List.of()
              : rootsOf(client));
    }
    Path root = requireNonNull(chosen);
    return engines.get(
        root,
        () ->
            new Engine(
                new Project(root), Editor.NONE, new Indexing(true, Indexing.SILENT.progress())));
  }

  @SuppressWarnings(
      "deprecation") // Clients of the protocol versions that this server speaks offer roots.
  private static List<McpSchema.Root> rootsOf(McpSyncServerExchange client) {
    try {
      return client.listRoots().roots();
    } catch (RuntimeException e) {
      Log.warn("the client did not list its roots, so the working folder is served");
      return List.of();
    }
  }

  /** Of several roots, the one that the server was started in. */
  void follow(List<McpSchema.Root> roots) {
    List<Path> projects =
        roots.stream()
            .flatMap(root -> folderOf(root).stream())
            .filter(Files::isDirectory)
            .map(folder -> Roots.of(folder, List.of(folder)))
            .toList();
    chosen =
        given
            ? own
            : projects.stream()
                .filter(own::startsWith)
                .map(root -> own)
                .findFirst()
                .or(() -> projects.stream().findFirst())
                .orElse(own);
  }

  private static Optional<Path> folderOf(McpSchema.Root root) {
    try {
      return Optional.of(URI.create(root.uri().replace(" ", "%20")))
          .filter(uri -> "file".equals(uri.getScheme()))
          .map(Path::of);
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
