import { basename, isAbsolute, join } from 'node:path';
import { Range, type TextEditor, Uri, window, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { inert, say } from './messages';
import type { Overview, Results, Written } from './protocol';
import { save, unsavedFiles } from './saving';
import type { Server } from './server';

export const MEMORY_FILE =
  /\/(?:(?:MEMORY|REPO_MAP|AGENTS|CLAUDE|GEMINI|CONTEXT_MAP|LEARNING_GRAPH|SOUL|SKILL)(?:\.\w+)?\.md$|(?:\.(?:ai|agents|claude|serena|lwc|hephaera|cursor|windsurf|kiro|roo|devin|opencode|clinerules)|memory-bank)\/)/;

/** One project, and the server's commands on it. */
export class Project {
  readonly root: Uri;

  constructor(
    private readonly client: LanguageClient,
    readonly overview: Overview,
    private readonly isOneOfSeveral: boolean,
  ) {
    this.root = Uri.parse(overview.uri);
  }

  /** Those that the server has reported so far, by name. */
  static async all(server: Server): Promise<Project[]> {
    const client = server.overviews.size > 0 && (await server.start());
    const overviews = [...server.overviews.values()].sort((a, b) => a.uri.localeCompare(b.uri));
    return client ? overviews.map((overview) => new Project(client, overview, overviews.length > 1)) : [];
  }

  /** The same for a user's command, which starts the server and waits for it. */
  static async awaited(server: Server): Promise<Project[]> {
    if (await server.require()) {
      await server.surveyed();
    }
    return Project.all(server);
  }

  /** The one that holds a file, if any does. */
  static async holding(server: Server, file: Uri | undefined): Promise<Project | undefined> {
    return (await Project.all(server)).find(({ overview }) => overview === server.overviewOf(file));
  }

  /** Asks which, where there are several. That of the file in the editor comes first. */
  static async pick(server: Server, projects: Project[], title: string): Promise<Project | undefined> {
    const active = server.overviewOf(window.activeTextEditor?.document.uri);
    const items = projects
      .map((project) => ({ label: inert(project.name), description: inert(project.root.fsPath), project }))
      .sort((a, b) => Number(b.project.overview === active) - Number(a.project.overview === active));
    return items.length < 2
      ? projects[0]
      : (await window.showQuickPick(items, { title: `${title}: in which folder?` }))?.project;
  }

  get name(): string {
    const folder = workspace.getWorkspaceFolder(this.root);
    return folder && this.root.path.replace(/\/$/, '') === folder.uri.path
      ? folder.name
      : basename(this.root.fsPath);
  }

  /** A path as a message gives it: with the project's name, where there are several. */
  named(path: string): string {
    return this.isOneOfSeveral && !isAbsolute(path) ? `${this.name}/${path}` : path;
  }

  /** With `quiet`, the caller shows the notices. */
  run<Name extends keyof Results>(name: Name, options: object = {}, quiet = false): Promise<Results[Name]> {
    return this.execute(`memls.${name}`, options, quiet);
  }

  execute<Result extends object>(command: string, options: object, quiet = false): Promise<Result> {
    const request = { command, arguments: [{ ...options, uri: this.overview.uri }] };
    return this.settled(() => this.client.sendRequest<Result>('workspace/executeCommand', request), quiet);
  }

  /**
   * A change to an open file arrives as an edit of its buffer, which is then ours to save, unless the user has edits
   * of their own there. It throws if saving fails.
   */
  async settled<Result>(command: () => Thenable<Result> | Result, quiet: boolean): Promise<Result> {
    const theirs = unsavedFiles();
    const result = await command();
    const { files, folder, saved, diff, notices = [] }: Partial<Written> = result ?? {};
    if (files && saved !== undefined && diff === undefined) {
      const edited = saved ? [] : files.map((file) => this.uri(folder ? join(folder, file) : file));
      const left = (await save(edited, theirs)).map(
        (name) => `${name} has your unsaved edits, so it was not saved.`,
      );
      // One message, since VS Code shows three at most and a warning may follow.
      const message = [...(quiet ? [] : notices), ...left].join(' ');
      if (message) {
        say(message);
      }
    }
    return result;
  }

  uri(path: string): Uri {
    return isAbsolute(path) ? Uri.file(path) : Uri.joinPath(this.root, path);
  }

  open(path: string, line = 1): Thenable<TextEditor> {
    return window.showTextDocument(this.uri(path), { selection: new Range(line - 1, 0, line - 1, 0) });
  }
}
