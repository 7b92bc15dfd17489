import { Disposable, StatusBarAlignment, window } from 'vscode';
import { count } from './messages';
import { Project } from './project';
import type { Server } from './server';

/** The status bar item: the status of each map, and how many problems all folders have. */
export function showStatus(server: Server): Disposable {
  const item = window.createStatusBarItem('memls.status', StatusBarAlignment.Left);
  item.name = 'Memory';
  item.command = 'memls.ui.reviewDrift';
  const update = async () => {
    const projects = (await Project.all(server)).filter(({ overview }) => overview.files > 0);
    const map = projects.length === 1 && projects[0]?.overview.map;
    const problems = server.problems();
    const parts = [
      map && map !== 'MISSING' && `map ${map.toLowerCase()}`,
      problems > 0 && `${problems} to review`,
    ].filter(Boolean);
    item.text = `$(${problems > 0 ? 'warning' : 'note'}) Memory${parts.length > 0 ? `: ${parts.join(', ')}` : ''}`;
    item.tooltip = projects
      .map(({ name, overview }) => `${name}: ${count(overview.problems, 'problem')}`)
      .join('\n');
    projects.length > 0 ? item.show() : item.hide();
  };
  return Disposable.from(item, server.onChange(update));
}
