import { commands, type ExtensionContext, type TextDocument, Uri, window, workspace } from 'vscode';
import { offerMcpServer, setUpAgents } from './agents';
import { askForAudit } from './ask';
import { provideDocuments } from './documents';
import { remember, removeEntry, updateEntry, useAsEvidence } from './entries';
import { showStates } from './gutter';
import { showLoads } from './loads';
import { complain } from './messages';
import { middleware } from './middleware';
import { MEMORY_FILE, Project } from './project';
import { query } from './query';
import { ReviewView } from './review';
import { Server } from './server';
import { showStatus } from './status';
import * as store from './store';
import { MemoryView } from './view';

type Action = (project: Project) => Promise<void>;

const ON_ANY_PROJECT: Record<string, Action> = {
  initialize: store.initialize,
  addEntry: remember,
  setUpAgents,
};

const ON_MEMORY: Record<string, Action> = {
  askForAudit,
  saveCheckpoint: store.saveCheckpoint,
  stampMap: store.stampMap,
  copyHandoff: store.copyHandoff,
  pin: store.pinAll,
  purge: store.purge,
  clean: store.clean,
  unify: store.unify,
  apply: store.applyChangeset,
  restore: store.restore,
};

let running: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const server: Server = new Server(
    context.asAbsolutePath('dist/server'),
    middleware(
      () => server,
      () => review,
    ),
  );
  running = server;
  const view = new MemoryView(server);
  const review: ReviewView = new ReviewView(server);
  const group = (byTag: boolean) => () => {
    view.group(byTag);
    return commands.executeCommand('setContext', 'memls.byFile', !byTag);
  };
  const startFor = (document: TextDocument) => MEMORY_FILE.test(document.uri.path) && server.start();

  context.subscriptions.push(
    server,
    view,
    review,
    showStatus(server),
    showLoads(server),
    showStates(server, Uri.joinPath(context.extensionUri, 'media')),
    provideDocuments(),
    ...offerMcpServer(context.asAbsolutePath('dist/server')),
    ...Object.entries({
      ...paletteCommands(context, server, review),
      restart: () => server.restart(),
      groupByTag: group(true),
      groupByFile: group(false),
    }).map(([name, run]) =>
      commands.registerCommand(`memls.ui.${name}`, () => Promise.resolve(run()).catch(complain)),
    ),
    workspace.onDidOpenTextDocument(startFor),
    workspace.onDidChangeWorkspaceFolders(() => server.prune()),
  );
  if (!workspace.textDocuments.some(startFor) && (await hasMemory(context))) {
    void server.start();
  }
}

/** A command that reads takes every folder. One that writes asks which, unless a selection tells. */
function paletteCommands(
  context: ExtensionContext,
  server: Server,
  review: ReviewView,
): Record<string, () => Promise<unknown>> {
  const declared: { command: string; title: string }[] = context.extension.packageJSON.contributes.commands;
  const inOne = (name: string, action: Action) => async (projects: Project[]) => {
    const title = declared.find(({ command }) => command === `memls.ui.${name}`)?.title ?? name;
    const project = await Project.pick(server, projects, title);
    return project && action(project);
  };
  const onAll = (action: (projects: Project[]) => Promise<unknown>) => async () =>
    action(await Project.awaited(server));
  const onMemory = (action: (projects: Project[]) => Promise<unknown>) =>
    onAll((all) => {
      const withMemory = all.filter(({ overview }) => overview.files > 0);
      return withMemory.length > 0 ? action(withMemory) : inOne('initialize', store.offerToInitialize)(all);
    });
  const onSelection = (name: string, action: Action) =>
    onAll(async (all) => {
      const project = await Project.holding(server, window.activeTextEditor?.document.uri);
      return inOne(name, action)(project ? [project] : all);
    });
  return {
    ...Object.fromEntries(
      Object.entries(ON_ANY_PROJECT).map(([name, action]) => [name, onAll(inOne(name, action))]),
    ),
    ...Object.fromEntries(
      Object.entries(ON_MEMORY).map(([name, action]) => [name, onMemory(inOne(name, action))]),
    ),
    remember: onSelection('remember', remember),
    useAsEvidence: onSelection('useAsEvidence', (project) =>
      useAsEvidence(project, review.hasChosenIn(project)),
    ),
    query: onMemory(query),
    updateEntry: onMemory(updateEntry),
    removeEntry: onMemory(removeEntry),
    reviewDrift: onMemory(() => review.open()),
  };
}

/** Any Markdown file activates the extension, so it looks for itself at what else would have. */
async function hasMemory(context: ExtensionContext): Promise<boolean> {
  const events: string[] = context.extension.packageJSON.activationEvents;
  const patterns = events
    .filter((event) => event.startsWith('workspaceContains:'))
    .map((event) => event.slice('workspaceContains:'.length));
  const exact = (workspace.workspaceFolders ?? []).flatMap((folder) =>
    patterns.filter((pattern) => !pattern.includes('*')).map((pattern) => Uri.joinPath(folder.uri, pattern)),
  );
  const found = await Promise.allSettled(exact.map((uri) => workspace.fs.stat(uri)));
  const nested = patterns.find((pattern) => pattern.includes('*'));
  return (
    found.some(({ status }) => status === 'fulfilled') ||
    (nested !== undefined && (await workspace.findFiles(nested, '**/node_modules/**', 1)).length > 0)
  );
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
