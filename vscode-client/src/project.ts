import { isAbsolute, join } from 'node:path';
import { Range, type TextEditor, Uri, window } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { say } from './messages';
import type { Overview, Results, Written } from './protocol';
import { save } from './saving';
import type { Server } from './server';

export const MEMORY_FILE =
  /\/(?:(?:MEMORY|REPO_MAP|AGENTS|CLAUDE|GEMINI|CONTEXT_MAP|LEARNING_GRAPH|SOUL|SKILL)(?:\.\w+)?\.md$|(?:\.(?:ai|agents|claude|serena|lwc|hephaera|cursor|windsurf|kiro|roo|devin|opencode|clinerules)|memory-bank)\/)/;

/** One project, and the server's commands on it. */
export class Project {
  readonly root: Uri;

  constructor(
    private readonly client: LanguageClient,
    readonly overview: Overview,
  ) {
    this.root = Uri.parse(overview.uri);
  }

  /** The project of a file, by default the one in the editor; else the first with memory. */
  static async of(
    server: Server,
    file = window.activeTextEditor?.document.uri,
  ): Promise<Project | undefined> {
    const client = await server.require();
    if (!client) {
      return undefined;
    }
    await server.surveyed();
    const overview = overviewOf(server, file);
    return overview && new Project(client, overview);
  }

  async run<Name extends keyof Results>(name: Name, options: object = {}): Promise<Results[Name]> {
    const result = await this.client.sendRequest<Results[Name]>('workspace/executeCommand', {
      command: `memls.${name}`,
      arguments: [{ ...options, uri: this.overview.uri }],
    });
    if ('saved' in result && result.diff === undefined) {
      await this.settle(result);
      // One message, since VS Code shows three at most and a warning may follow.
      if (result.notices?.length) {
        say(result.notices.join(' '));
      }
    }
    return result;
  }

  /** A change to an open file arrives as an edit of its buffer, which is then ours to save. It throws if that fails. */
  async settle(result: Written): Promise<void> {
    if (!result.saved) {
      await save(result.files.map((file) => this.uri(result.folder ? join(result.folder, file) : file)));
    }
  }

  uri(path: string): Uri {
    return isAbsolute(path) ? Uri.file(path) : Uri.joinPath(this.root, path);
  }

  open(path: string, line = 1): Thenable<TextEditor> {
    return window.showTextDocument(this.uri(path), { selection: new Range(line - 1, 0, line - 1, 0) });
  }
}

export function overviewOf(server: Server, file: Uri | undefined): Overview | undefined {
  const all = [...server.overviews.values()].sort((a, b) => b.uri.length - a.uri.length);
  const holds = (overview: Overview) =>
    `${file?.toString()}/`.startsWith(`${Uri.parse(overview.uri).toString()}/`);
  return all.find(holds) ?? all.find((overview) => overview.files > 0) ?? all[0];
}
