import { basename } from 'node:path';
import { commands, TabInputTextDiff, window } from 'vscode';
import { documentOf, isOurs } from './documents';
import { complain, count, inert, plain, say } from './messages';
import type { Project } from './project';
import type { Anchor } from './protocol';
import { retire } from './retire';

let pending: ((choice: string) => void) | undefined;

/** Answers the question that a review is waiting on. */
export function answer(choice: 'Still true' | 'Edit' | 'Skip'): void {
  pending?.(choice);
}

/** Walks through the citations and claims that need review, highest doubt first: all of them, or those of the entry at `only`. */
export async function reviewDrift(project: Project, only?: string): Promise<void> {
  const asked = new Set<string>();
  const key = (anchor: Anchor) => `${anchor.file} ${anchor.text} ${anchor.fact}`;
  let total: number | undefined;
  let wanted: Set<string> | undefined;
  let skipped = 0;
  // Each answer may move lines, so the list is asked for anew at every step.
  for (;;) {
    const { reviews, anchors } = await project.run('review', { announce: false });
    const drifted = reviews.flatMap(({ handle }) => anchors.filter((anchor) => anchor.handle === handle));
    wanted ??= new Set(
      drifted.filter((anchor) => !only || `${anchor.file}:${anchor.line}` === only).map(key),
    );
    total ??= wanted.size;
    const anchor = drifted.find((candidate) => wanted?.has(key(candidate)) && !asked.has(key(candidate)));
    if (!anchor) {
      break;
    }
    asked.add(key(anchor));
    const review = reviews.find(({ handle }) => handle === anchor.handle);
    const progress = total > 1 ? `${asked.size} of ${total}, ${review?.doubt} doubt: ` : '';
    const choice = await ask(project, anchor, progress, review?.reason ?? '');
    await closeDiffs();
    const entry = `${anchor.file}:${anchor.line}`;
    // What is refused, as when the code changed while it was shown, comes up again as it is now.
    const askAgain = (fault: unknown) => {
      complain(fault);
      asked.delete(key(anchor));
    };
    if (choice === 'Still true') {
      const confirmation = { entry, expect: anchor.fact, citation: anchor.text, seen: anchor.seen };
      await project.run('confirm', confirmation).catch(askAgain);
    } else if (choice === 'Retire') {
      if (!(await retire(project, { entry, expect: anchor.fact }).catch(askAgain))) {
        asked.delete(key(anchor));
      }
    } else if (choice === 'Skip') {
      skipped++;
    } else {
      if (choice === 'Edit') {
        await project.open(anchor.file, anchor.line);
      }
      return;
    }
  }
  if (!only || total === 0) {
    say(
      total === 0
        ? 'Nothing needs review.'
        : `Review done${skipped > 0 ? `, with ${count(skipped, 'citation')} skipped` : ''}.`,
    );
  }
}

async function ask(
  project: Project,
  anchor: Anchor,
  progress: string,
  reason: string,
): Promise<string | undefined> {
  const name = basename(anchor.now?.path ?? anchor.text.replace(/[:#@].*/, ''));
  if (anchor.before === undefined) {
    await project.open(anchor.file, anchor.line);
  } else {
    await commands.executeCommand(
      'vscode.diff',
      documentOf(name, anchor.before),
      documentOf(name, anchor.after ?? ''),
      `${name}: then ↔ now`,
    );
  }
  const answers =
    anchor.claim || (anchor.status === 'changed' && anchor.now)
      ? ['Still true', 'Edit', 'Retire', 'Skip']
      : ['Edit', 'Retire', 'Skip'];
  const question = window.showWarningMessage(
    inert(`${progress}“${plain(anchor.fact)}” ${plain(reason)}`),
    ...answers,
  );
  // A notification hides while one reads a long diff, so the editor's title bar has the answers too.
  await commands.executeCommand('setContext', 'memls.answers', answers.join(' '));
  const choice = await Promise.race([
    question,
    new Promise<string>((resolve) => {
      pending = resolve;
    }),
  ]);
  await commands.executeCommand('setContext', 'memls.answers', '');
  return choice;
}

async function closeDiffs(): Promise<void> {
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  await window.tabGroups.close(
    tabs.filter((tab) => tab.input instanceof TabInputTextDiff && isOurs(tab.input.modified)),
  );
}
