import {
  commands,
  type Disposable,
  EventEmitter,
  env,
  ProgressLocation,
  Uri,
  window,
  workspace,
} from 'vscode';
import { LanguageClient, type Middleware } from 'vscode-languageclient/node';
import { serverCommand } from './java';
import type { Overview } from './protocol';

const LAST_FOLDER_MS = 5000;

/** The language server, started on first need, and what it last said of each project. */
export class Server implements Disposable {
  readonly overviews = new Map<string, Overview>();
  private readonly changed = new EventEmitter<void>();
  readonly onChange = this.changed.event;
  private readonly output = window.createOutputChannel('memls', { log: true });
  private running: Promise<LanguageClient | undefined> | undefined;

  constructor(
    private readonly folder: string,
    private readonly middleware: Middleware,
  ) {}

  /** Undefined if it could not start; the user has then been told why. */
  start(): Promise<LanguageClient | undefined> {
    this.running ??= this.launch();
    return this.running;
  }

  /** The same, for a user's command: a start that failed is tried again. */
  async require(): Promise<LanguageClient | undefined> {
    if (this.running && !(await this.running)) {
      this.running = undefined;
    }
    return this.start();
  }

  /** A command that comes meanwhile waits: two clients at once would both register the server's commands. */
  async restart(): Promise<void> {
    this.running = this.stop().then(() => this.launch());
    await this.running;
  }

  async stop(): Promise<void> {
    const client = await this.running;
    // A server that has crashed or hangs cannot stop in good order, and is killed.
    await client?.dispose().catch(() => undefined);
    this.overviews.clear();
    this.changed.fire();
  }

  /** Resolves once the server has checked each folder, which tells where the projects are. */
  async surveyed(): Promise<void> {
    if (!workspace.workspaceFolders?.length) {
      if (this.overviews.size > 0) {
        return;
      }
      throw new Error('Open a folder first.');
    }
    const isDone = () =>
      this.overviews.size > 0 && workspace.workspaceFolders?.every(({ uri }) => this.overviewOf(uri));
    if (!isDone()) {
      const done = new Promise<void>((resolve) => {
        const waiting = this.onChange(() => {
          if (isDone()) {
            waiting.dispose();
            resolve();
          } else if (this.overviews.size > 0) {
            // Two folders may be one project under two names, of which the server reports one.
            setTimeout(resolve, LAST_FOLDER_MS);
          }
        });
        if (this.overviews.size > 0) {
          setTimeout(resolve, LAST_FOLDER_MS);
        }
      });
      await window.withProgress({ location: ProgressLocation.Window, title: 'Reading memory' }, () => done);
    }
  }

  /** The innermost project that holds a file. */
  overviewOf(file: Uri | undefined): Overview | undefined {
    return [...this.overviews.values()]
      .sort((a, b) => b.uri.length - a.uri.length)
      .find(
        (overview) =>
          file && `${file.path}/`.startsWith(`${Uri.parse(overview.uri).path.replace(/\/$/, '')}/`),
      );
  }

  /** How many findings all projects have. */
  problems(): number {
    return [...this.overviews.values()].reduce((sum, { problems }) => sum + problems, 0);
  }

  /** Forgets the projects that no folder of the workspace belongs to any more. */
  prune(): void {
    const folders = (workspace.workspaceFolders ?? []).map((folder) => `${folder.uri.path}/`);
    for (const uri of this.overviews.keys()) {
      const root = `${Uri.parse(uri).path}/`;
      if (!folders.some((folder) => folder.startsWith(root) || root.startsWith(folder))) {
        this.overviews.delete(uri);
      }
    }
    this.changed.fire();
  }

  dispose(): void {
    this.changed.dispose();
    this.output.dispose();
  }

  private async launch(): Promise<LanguageClient | undefined> {
    const launch = await serverCommand(this.folder);
    if (!launch) {
      void askForJava();
      return undefined;
    }
    const command = {
      command: launch.command,
      args: [...launch.args, 'lsp'],
      options: { cwd: this.folder, env: { ...process.env, ...launch.env } },
    };
    const client = new LanguageClient('memls', 'memls', command, {
      // Source files too: the server follows cited code as it is typed.
      documentSelector: [{ scheme: 'file' }, { scheme: 'untitled', language: 'markdown' }],
      initializationOptions: () => {
        const settings = workspace.getConfiguration('memls');
        return {
          overview: true,
          pinOnSave: settings.get('pinOnSave'),
          sourceLenses: settings.get('sourceLenses'),
        };
      },
      synchronize: { configurationSection: 'memls' },
      middleware: this.middleware,
      outputChannel: this.output,
    });
    client.onNotification('memls/overview', (overview: Overview) => {
      this.overviews.set(overview.uri, overview);
      this.changed.fire();
    });
    try {
      await client.start();
    } catch {
      return undefined; // The client has reported it, with a way to the log.
    }
    await commands.executeCommand('setContext', 'memls.running', true);
    return client;
  }
}

async function askForJava(): Promise<void> {
  const choice = await window.showErrorMessage(
    'memls needs Java 17 or newer, and found none. Install a JDK such as Eclipse Temurin, or point the setting "memls.java.home" at one.',
    'Get Java',
    'Open Settings',
  );
  if (choice === 'Get Java') {
    await env.openExternal(Uri.parse('https://adoptium.net/'));
  } else if (choice) {
    await commands.executeCommand('workbench.action.openSettings', 'memls.java.home');
  }
}
