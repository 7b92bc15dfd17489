// What the views share.
import { ThemeColor, ThemeIcon, TreeItem, TreeItemCollapsibleState } from 'vscode';
import type { Project } from './project';

export const WARNING = new ThemeIcon('warning', new ThemeColor('list.warningForeground'));

export class Node extends TreeItem {
  parent?: Node;

  constructor(
    label: string,
    state = TreeItemCollapsibleState.None,
    readonly children: Node[] = [],
  ) {
    super(label, children.length > 0 ? state : TreeItemCollapsibleState.None);
    for (const child of children) {
      child.parent = this;
    }
  }
}

/** The nodes of each project, under its name where there are several. */
export async function byProject(
  projects: Project[],
  nodesOf: (project: Project) => Promise<Node[]>,
): Promise<Node[]> {
  const folders = await Promise.all(
    projects.map(async (project) => {
      const folder = new Node(project.name, TreeItemCollapsibleState.Expanded, await nodesOf(project));
      folder.id = project.overview.uri;
      folder.iconPath = new ThemeIcon('root-folder');
      return folder;
    }),
  );
  if (folders.length > 1) {
    return folders.filter((folder) => folder.children.length > 0);
  }
  return folders.flatMap((folder) =>
    folder.children.map((node) => Object.assign(node, { parent: undefined })),
  );
}
