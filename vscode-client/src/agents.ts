import * as vscode from 'vscode';
import { serverCommand } from './java';
import { say, warn } from './messages';
import type { Project } from './project';
import { hasUnsavedEdits } from './saving';

const CHOICES = [
  { host: 'claude', label: 'Claude Code' },
  { host: 'codex', label: 'Codex' },
  { host: 'cursor', label: 'Cursor' },
  { host: 'gemini', label: 'Gemini CLI' },
  { host: 'copilot', label: 'Copilot' },
  { host: 'opencode', label: 'OpenCode' },
  { host: 'git', label: 'Git', description: 'safe merges, and a pre-commit check' },
];

/** Writes the hooks and the MCP entry of the agents that the user picks. */
export async function setUpAgents(project: Project): Promise<void> {
  const found = await project.run('setup', { dryRun: true }).catch(() => undefined);
  const picked = await vscode.window.showQuickPick(
    CHOICES.map((choice) => ({ ...choice, picked: found?.hosts.includes(choice.host) })),
    { title: `Set up memls in ${project.name} for`, canPickMany: true },
  );
  if (!picked?.length) {
    return;
  }
  const hosts = picked.map(({ host }) => host);
  const { files } = await project.run('setup', { hosts, dryRun: true });
  const unsaved = files.filter((file) => hasUnsavedEdits(project.uri(file)));
  if (unsaved.length > 0) {
    return warn(
      `Nothing was set up: there are unsaved edits in ${unsaved.join(', ')}. Save or revert them, and try again.`,
    );
  }
  const done = await project.run('setup', { hosts }, true);
  // One message, so that tips push no warning off the screen.
  const left = (done.left ?? []).map(({ file, why }) => `${project.named(file)} was left alone: ${why}`);
  const changed =
    done.files.length > 0 ? `Set up ${project.name}, in ${done.files.join(', ')}.` : 'Nothing was changed.';
  (left.length > 0 ? warn : say)([...left, changed, ...(done.notices ?? [])].join(' '));
}

/** What VS Code has from 1.101 on. The extension also runs in older ones, whose types lack it. */
interface McpApi {
  McpStdioServerDefinition: new (label: string, command: string, args: string[], env: object) => object;
  lm: {
    registerMcpServerDefinitionProvider?(
      id: string,
      provider: { provideMcpServerDefinitions(): Promise<object[]> },
    ): vscode.Disposable;
  };
}

/** Offers the editor's own agent the bundled server in `folder`, once for each workspace folder. */
export function offerMcpServer(folder: string): vscode.Disposable[] {
  const api = vscode as unknown as McpApi;
  const registered = api.lm?.registerMcpServerDefinitionProvider?.('memls', {
    async provideMcpServerDefinitions() {
      const server = await serverCommand(folder);
      const roots = vscode.workspace.workspaceFolders ?? [];
      return server
        ? roots.map(
            ({ name, uri }) =>
              new api.McpStdioServerDefinition(
                roots.length > 1 ? `memls (${name})` : 'memls',
                server.command,
                [...server.args, 'mcp', '--root', uri.fsPath],
                server.env,
              ),
          )
        : [];
    },
  });
  return registered ? [registered] : [];
}
