// The queue of every folder, as the nodes of a tree.
import { basename, dirname } from 'node:path';
import { ThemeColor, ThemeIcon, TreeItemCollapsibleState } from 'vscode';
import { plain } from './messages';
import type { Project } from './project';
import type { QueuedFile, QueueItem } from './protocol';
import { Node } from './tree';

const ICONS: Record<QueueItem['kind'], [string, string?]> = {
  error: ['error', 'list.errorForeground'],
  stale: ['warning', 'list.warningForeground'],
  reopened: ['issue-reopened', 'list.warningForeground'],
  warning: ['warning', 'list.warningForeground'],
  info: ['info', 'editorInfo.foreground'],
  unverified: ['circle-large-outline'],
};

export class ItemNode extends Node {
  constructor(
    readonly project: Project,
    readonly file: string,
    readonly item: QueueItem,
  ) {
    super(plain(item.label));
    const [icon, color] = ICONS[item.kind];
    this.id = `${project.overview.uri} ${file} ${item.id}`;
    this.contextValue = this.id;
    this.iconPath = new ThemeIcon(icon, color ? new ThemeColor(color) : undefined);
    this.description = item.kind === 'unverified' ? undefined : item.kind;
    this.tooltip = `${plain(item.label)}\n${file}:${item.line}, ${item.kind}`;
    this.accessibilityInformation = { label: `${item.kind}, line ${item.line}: ${plain(item.label)}` };
    this.command = { title: 'Show', command: 'memls.ui.choose', arguments: [this.id] };
  }

  get isProblem(): boolean {
    return this.item.kind !== 'unverified';
  }
}

export async function queueOf(project: Project): Promise<Node[]> {
  return (await project.run('queue')).files.map((file) => fileNode(project, file));
}

function fileNode(project: Project, { file, coverage, problems, unverified }: QueuedFile): Node {
  const { Collapsed, Expanded } = TreeItemCollapsibleState;
  const leaves = (items: QueueItem[]) => items.map((item) => new ItemNode(project, file, item));
  const rest = new Node('Unverified', Collapsed, leaves(unverified));
  rest.id = `${project.overview.uri} ${file} unverified`;
  rest.description = String(coverage.unverified);
  const children = [...leaves(problems), ...(unverified.length > 0 ? [rest] : [])];
  const node = new Node(basename(file), problems.length > 0 ? Expanded : Collapsed, children);
  const verified = `${coverage.verified + coverage.instructions} of ${coverage.passages} verified`;
  node.id = `${project.overview.uri} ${file}`;
  node.resourceUri = project.uri(file);
  node.iconPath = ThemeIcon.File;
  node.description = [coverage.passages > 0 && verified, file.includes('/') && dirname(file)]
    .filter(Boolean)
    .join(' · ');
  node.tooltip = `${file}: ${verified}, ${coverage.stale} stale, ${coverage.reopened} reopened`;
  return node;
}

export function itemsIn(nodes: Node[]): ItemNode[] {
  return nodes.flatMap((node) => (node instanceof ItemNode ? [node] : itemsIn(node.children)));
}
