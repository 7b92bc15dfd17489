import { Disposable, StatusBarAlignment, window } from 'vscode';
import { count } from './messages';
import { overviewOf } from './project';
import type { Server } from './server';

/** The status bar item: the map's status and the drift count of the project in the editor. */
export function showStatus(server: Server): Disposable {
  const item = window.createStatusBarItem('memls.status', StatusBarAlignment.Left);
  item.name = 'Memory';
  const update = () => {
    const overview = overviewOf(server, window.activeTextEditor?.document.uri);
    if (!overview?.files) {
      return item.hide();
    }
    const { map, drift } = overview;
    const parts = [
      map && map !== 'MISSING' && `map ${map.toLowerCase()}`,
      drift > 0 && `${drift} to review`,
    ].filter(Boolean);
    item.text = `$(${drift > 0 || map === 'STALE' ? 'warning' : 'note'}) Memory${parts.length > 0 ? `: ${parts.join(', ')}` : ''}`;
    [item.command, item.tooltip] =
      drift > 0
        ? ['memls.ui.reviewDrift', `Review ${count(drift, 'citation')} whose code changed`]
        : map === 'STALE'
          ? ['memls.ui.stampMap', 'See what changed since the map was stamped']
          : ['memls.ui.query', 'Query memory'];
    item.show();
  };
  return Disposable.from(item, server.onChange(update), window.onDidChangeActiveTextEditor(update));
}
