package dev.memls.lsp.protocol;

import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.services.LanguageClient;
import org.jspecify.annotations.Nullable;

/** The standard client, and the one notification that memls adds for those that ask for it. */
public interface MemlsClient extends LanguageClient {
  /**
   * The state of one project, for a status bar.
   *
   * @param uri the project's root
   * @param map the map's status, if git can tell
   * @param drift how many citations need review
   * @param problems how many findings there are
   */
  record Overview(String uri, int files, @Nullable String map, int drift, int problems) {}

  @JsonNotification("memls/overview")
  void overview(Overview overview);
}
