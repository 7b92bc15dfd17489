import { Disposable, OverviewRulerLane, Range, type TextEditor, ThemeColor, Uri, window } from 'vscode';
import { InlayHintRequest } from 'vscode-languageclient/node';
import type { Server } from './server';

const STATES = ['verified', 'reopened', 'stale'];

/** Marks in the gutter what the server gives other editors as inlay hints. */
export function showStates(server: Server, media: Uri): Disposable {
  const marks = STATES.map((state) => ({
    state,
    type: window.createTextEditorDecorationType({
      gutterIconPath: Uri.joinPath(media, `${state}.svg`),
      gutterIconSize: '75%',
      overviewRulerColor: state === 'verified' ? new ThemeColor('testing.iconPassed') : undefined,
      overviewRulerLane: OverviewRulerLane.Left,
    }),
  }));

  async function mark(editor: TextEditor): Promise<void> {
    const { document } = editor;
    const version = document.version;
    const hints = await (await server.start())?.sendRequest(InlayHintRequest.type, {
      textDocument: { uri: document.uri.toString() },
      range: { start: { line: 0, character: 0 }, end: { line: document.lineCount, character: 0 } },
    });
    for (const { state, type } of document.version === version ? marks : []) {
      const lines = (hints ?? []).filter((hint) => hint.label === state).map((hint) => hint.position.line);
      editor.setDecorations(
        type,
        lines.map((line) => new Range(line, 0, line, 0)),
      );
    }
  }

  const update = () => {
    for (const editor of server.overviews.size > 0 ? window.visibleTextEditors : []) {
      // A request that a restart cuts off is made again after the next check.
      mark(editor).catch(() => undefined);
    }
  };
  return Disposable.from(
    ...marks.map(({ type }) => type),
    server.onChange(update),
    window.onDidChangeVisibleTextEditors(update),
  );
}
