import {
  type Disposable,
  EventEmitter,
  Range,
  ThemeIcon,
  type TreeDataProvider,
  TreeItemCollapsibleState,
  window,
} from 'vscode';
import { plain } from './messages';
import { Project } from './project';
import { type Entry, needsReview } from './protocol';
import type { Server } from './server';
import { byProject, Node, WARNING } from './tree';

const MOST_ENTRIES = 5000;

/** The Memory view: every entry by tag or by file. */
export class MemoryView implements TreeDataProvider<Node>, Disposable {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = window.createTreeView('memls.memory', { treeDataProvider: this });
  private readonly listener: Disposable;
  private byTag = true;

  constructor(private readonly server: Server) {
    this.listener = server.onChange(() => this.changed.fire());
  }

  group(byTag: boolean): void {
    this.byTag = byTag;
    this.changed.fire();
  }

  getTreeItem(node: Node): Node {
    return node;
  }

  async getChildren(parent?: Node): Promise<Node[]> {
    return parent?.children ?? byProject(await Project.all(this.server), (project) => this.groups(project));
  }

  private async groups(project: Project): Promise<Node[]> {
    const { entries } = await project.run('query', { limit: MOST_ENTRIES, typed: true });
    this.view.message =
      entries.length === MOST_ENTRIES
        ? `The first ${MOST_ENTRIES} entries. "Memory: Query" searches all.`
        : undefined;
    const groups = new Map<string, Entry[]>();
    for (const entry of entries) {
      for (const name of this.byTag && entry.tags.length > 0 ? entry.tags : [entry.file]) {
        const group = groups.get(name) ?? [];
        group.push(entry);
        groups.set(name, group);
      }
    }
    const isTag = (name: string) => groups.get(name)?.[0]?.file !== name;
    const names = [...groups.keys()].sort(
      (a, b) => Number(isTag(b)) - Number(isTag(a)) || a.localeCompare(b),
    );
    return names.map((name) => {
      const leaves = (groups.get(name) ?? []).map((entry) => leaf(project, entry));
      const node = new Node(name, TreeItemCollapsibleState.Collapsed, leaves);
      node.id = `${project.overview.uri} ${name}`;
      node.iconPath = new ThemeIcon(isTag(name) ? 'tag' : 'file');
      node.description = String(leaves.length);
      return node;
    });
  }

  dispose(): void {
    this.listener.dispose();
    this.view.dispose();
    this.changed.dispose();
  }
}

function leaf(project: Project, entry: Entry): Node {
  const node = new Node(plain(entry.under ? `${entry.under}: ${entry.text}` : entry.text));
  node.iconPath = needsReview(entry.evidence) ? WARNING : new ThemeIcon('note');
  node.tooltip = `${entry.text}\n${entry.file}:${entry.line}${entry.evidence ? `, evidence ${entry.evidence}` : ''}`;
  const selection = new Range(entry.line - 1, 0, entry.line - 1, 0);
  node.command = {
    title: 'Open',
    command: 'vscode.open',
    arguments: [project.uri(entry.path ?? entry.file), { selection }],
  };
  return node;
}
