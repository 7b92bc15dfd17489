import { commands, env, workspace } from 'vscode';
import { say } from './messages';
import type { Project } from './project';

const OPEN_CHAT = 'workbench.action.chat.open';

/** Puts a prompt into the editor's chat, for the user to send. Without a chat it goes to the clipboard. */
export async function askTheAgent(prompt: string): Promise<void> {
  const isOff = workspace.getConfiguration('chat').get('disableAIFeatures') === true;
  if (!isOff && (await commands.getCommands(true)).includes(OPEN_CHAT)) {
    await commands.executeCommand(OPEN_CHAT, { query: prompt, isPartialQuery: true, mode: 'agent' });
  } else {
    await env.clipboard.writeText(prompt);
    say('The prompt is on the clipboard. Paste it to your agent.');
  }
}

export async function askForAudit(project: Project): Promise<void> {
  await askTheAgent((await project.run('prompt')).message);
}
