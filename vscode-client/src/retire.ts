import { window } from 'vscode';
import { complain, count, inert, plain, say } from './messages';
import type { Project } from './project';

/** An entry as the server's commands take it. They refuse if it no longer has the text `expect`. */
export interface Address {
  entry: string;
  expect: string;
  scope?: string;
}

/** Retires an entry, and says which. It asks before it takes what is nested under it. False if it was left. */
export async function retire(project: Project, address: Address): Promise<boolean> {
  const { text, children = [] } = await project.run('remove', { ...address, children: true, dryRun: true });
  if (children.length > 0) {
    const question = `Retire “${plain(text)}” with the ${count(children.length, 'passage')} nested under it?`;
    const detail = plain(children.join('\n'));
    if (!(await window.showWarningMessage(inert(question), { modal: true, detail }, 'Retire All'))) {
      return false;
    }
  }
  const { archive } = await project.run('remove', { ...address, children: children.length > 0 });
  const offerUndo = async () => {
    if (await window.showInformationMessage(inert(`Retired “${plain(text)}”`), 'Undo')) {
      await project.run('restore', { file: archive, scope: address.scope });
      say(`“${plain(text)}” is back.`);
    }
  };
  // A review goes on to its next entry meanwhile.
  offerUndo().catch(complain);
  return true;
}
