import { window } from 'vscode';
import { count, inert, plain, say } from './messages';
import type { Project } from './project';

/** An entry as the server's commands take it. They refuse if it no longer has the text `expect`. */
export interface Address {
  entry: string;
  expect: string;
  scope?: string;
}

/** Retires an entry, and says which. It asks before it takes what is nested under it. */
export async function retire(project: Project, address: Address): Promise<void> {
  const { text, children = [] } = await project.run('remove', { ...address, children: true, dryRun: true });
  if (!(await mayTakeNested(text, children))) {
    return;
  }
  const { archive } = await project.run('remove', { ...address, children: children.length > 0 });
  if (await window.showInformationMessage(inert(`Retired “${plain(text)}”`), 'Undo')) {
    await project.run('restore', { file: archive, scope: address.scope });
    say(`“${plain(text)}” is back.`);
  }
}

export async function mayTakeNested(text: string, nested: string[]): Promise<boolean> {
  const question = inert(
    `Retire “${plain(text)}” with the ${count(nested.length, 'passage')} nested under it?`,
  );
  const options = { modal: true, detail: plain(nested.join('\n')) };
  return (
    nested.length === 0 || (await window.showWarningMessage(question, options, 'Retire All')) !== undefined
  );
}
