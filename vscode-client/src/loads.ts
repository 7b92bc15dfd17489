import {
  commands,
  Disposable,
  EventEmitter,
  Range,
  ThemeIcon,
  type TreeDataProvider,
  TreeItemCollapsibleState,
  type Uri,
  window,
} from 'vscode';
import { inPalette, plain } from './messages';
import { Project } from './project';
import type { Agent, Loaded } from './protocol';
import type { Server } from './server';
import { Node, WARNING } from './tree';

/** A line of at most so many characters, as far as words allow. A row of a tree cannot wrap. */
const ROW = /\S.{0,33}(?=\s|$)|\S+/g;

/** The Agent Context view: what each agent loads when it works on the file in the editor. */
export function showLoads(server: Server): Disposable {
  const changed = new EventEmitter<void>();
  let active: Uri | undefined;
  const follow = () => {
    const uri = window.activeTextEditor?.document.uri;
    active = uri?.scheme === 'file' ? uri : active;
    changed.fire();
  };
  const provider: TreeDataProvider<Node> = {
    onDidChangeTreeData: changed.event,
    getTreeItem: (node) => node,
    getChildren: async (parent) => parent?.children ?? (await agents()),
  };
  const view = window.createTreeView('memls.loads', { treeDataProvider: provider });

  async function agents(): Promise<Node[]> {
    const all = await Project.all(server);
    const project = active ? await Project.holding(server, active) : all.length === 1 ? all[0] : undefined;
    const path = project && active ? active.path.slice(project.root.path.replace(/\/$/, '').length + 1) : '';
    const hosts = project ? (await project.run('loads', { path })).hosts : [];
    const state = all.length === 0 ? 'loading' : project ? 'known' : active ? 'outside' : 'unchosen';
    view.description = project?.named(path);
    await commands.executeCommand('setContext', 'memls.loads', state);
    return project ? hosts.map((agent, index) => agentNode(project, agent, index === 0)) : [];
  }

  follow();
  return Disposable.from(view, changed, server.onChange(follow), window.onDidChangeActiveTextEditor(follow));
}

function agentNode(project: Project, agent: Agent, open: boolean): Node {
  const { Collapsed, Expanded } = TreeItemCollapsibleState;
  const node = new Node(agent.name, open ? Expanded : Collapsed, [
    ...agent.files.map((file) =>
      fileNode(project, file.file, describe(file), iconOf(file), [], file.cutLine),
    ),
    ...agent.neverLoaded.map(({ file, why }) =>
      fileNode(project, file, 'never', new ThemeIcon('circle-slash'), plain(inPalette(why)).match(ROW) ?? []),
    ),
  ]);
  node.id = agent.host;
  node.description = `about ${agent.tokens.toLocaleString()} tokens`;
  return node;
}

function describe(file: Loaded): string {
  const cut = file.cutLine ? `cut at line ${file.cutLine}, ` : '';
  return `${cut}${file.why}, ${file.tokens.toLocaleString()} tokens`;
}

function iconOf(file: Loaded): ThemeIcon {
  const automatic = file.when === 'always' || file.when === 'path';
  return file.cutLine ? WARNING : new ThemeIcon(automatic ? 'circle-filled' : 'circle-outline');
}

function fileNode(
  project: Project,
  path: string,
  note: string,
  icon: ThemeIcon,
  reason: string[],
  line = 1,
): Node {
  const rows = reason.map((words) => Object.assign(new Node(''), { description: words }));
  const node = new Node(path, TreeItemCollapsibleState.Expanded, rows);
  node.description = note;
  node.tooltip = `${path}\n${reason.join(' ') || note}`;
  node.iconPath = icon;
  node.command = {
    title: 'Open',
    command: 'vscode.open',
    arguments: [project.uri(path), { selection: new Range(line - 1, 0, line - 1, 0) }],
  };
  return node;
}
