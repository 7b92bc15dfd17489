// Palette commands on one entry.
import { type InputBoxOptions, type TextEditor, window } from 'vscode';
import { inert, messageOf } from './messages';
import { MEMORY_FILE, type Project } from './project';
import type { Entry, Stored } from './protocol';
import { pickEntry } from './query';
import { type Address, retire } from './retire';
import { NotSaved } from './saving';

const TITLE = 'Remember';

/** Adds an entry. Code that is selected becomes its pinned evidence, and selected memory its text. */
export async function remember(project: Project): Promise<void> {
  const editor = window.activeTextEditor;
  const inMemory = editor?.document.languageId === 'markdown' && MEMORY_FILE.test(editor.document.uri.path);
  const evidence = inMemory ? undefined : selectedCode(editor);
  const box = {
    title: `${TITLE} (1/3)`,
    value: inMemory ? editor.document.getText(editor.selection).replace(/\s+/g, ' ').trim() : '',
    prompt: evidence ? 'What should be remembered about this code?' : 'What should be remembered?',
  };
  await writeTyped(project, box, async (text) => {
    const advice = await project.run('tags', { text, file: evidence?.replace(/:[\d-]+$/, '') });
    const kinds = advice.kinds.map(({ tag, meaning }) => ({ label: tag, description: meaning }));
    const kind = await window.showQuickPick(kinds, {
      title: `${TITLE} (2/3)`,
      placeHolder: 'What sort of fact is it?',
      ignoreFocusOut: true,
    });
    const tags =
      kind &&
      (await askTags(project, [kind.label], {
        title: `${TITLE} (3/3)`,
        prompt: 'Where is it relevant? Tags such as area:auth, tech:redis or scope:core.',
        value: advice.relevance[0],
      }));
    return tags && project.run('add', { text, tags, evidence });
  });
}

/** Asks for a fact and writes it. If that is refused, the box opens again with the fact and the reason. */
async function writeTyped(
  project: Project,
  box: InputBoxOptions,
  write: (text: string) => Promise<Stored | undefined>,
): Promise<void> {
  const text = await window.showInputBox({ ...box, ignoreFocusOut: true });
  let stored: Stored | undefined;
  try {
    stored = text ? await write(text) : undefined;
  } catch (fault) {
    if (fault instanceof NotSaved) {
      throw fault;
    }
    return writeTyped(project, { ...box, value: text, prompt: messageOf(fault) }, write);
  }
  if (stored) {
    await report(project, stored);
  }
}

/** Resolves to `given` and the typed tags. The box stays open while the server would refuse them. */
async function askTags(
  project: Project,
  given: string[],
  box: InputBoxOptions,
  scope?: string,
): Promise<string[] | undefined> {
  const all = (typed: string) => [...given, ...typed.split(/[\s,]+/).filter(Boolean)];
  const typed = await window.showInputBox({
    ...box,
    ignoreFocusOut: true,
    validateInput: (value) =>
      project.run('add', { text: 'A fact.', tags: all(value), scope, dryRun: true }).then(
        () => undefined,
        // Only a rule's refusal is about the tags. Any other comes up when the fact is written.
        (fault) => /^Refused \([\w-]+\): (.*)/s.exec(messageOf(fault))?.[1],
      ),
  });
  return typed === undefined ? undefined : all(typed);
}

function selectedCode(editor: TextEditor | undefined): string | undefined {
  if (!editor || editor.selection.isEmpty || editor.document.uri.scheme !== 'file') {
    return undefined;
  }
  const { start, end } = editor.selection;
  // A selection of whole lines ends at the start of the next.
  return `${editor.document.uri.fsPath}:${start.line + 1}-${end.character === 0 ? end.line : end.line + 1}`;
}

export async function updateEntry(project: Project): Promise<void> {
  const entry = await pickEntry(project, 'Update an entry', 'change');
  if (!entry) {
    return;
  }
  await writeTyped(project, { title: 'Update the fact', value: entry.text }, async (text) => {
    const box = { title: 'Update its tags', value: entry.tags.join(', ') };
    const tags = entry.tags.length === 0 ? [] : await askTags(project, [], box, entry.scope);
    return (
      tags &&
      project.run('update', {
        ...address(entry),
        text: text === entry.text && tags.length > 0 ? undefined : text,
        tags,
      })
    );
  });
}

export async function removeEntry(project: Project): Promise<void> {
  const entry = await pickEntry(project, 'Retire an entry to the archive', 'change');
  if (entry) {
    await retire(project, address(entry));
  }
}

function address(entry: Entry): Address {
  return { entry: `${entry.file}:${entry.line}`, expect: entry.text, scope: entry.scope };
}

async function report(project: Project, stored: Stored): Promise<void> {
  const similar = stored.similar?.[0] ? ` A similar entry says: “${stored.similar[0].text}”` : '';
  const outcome = stored.outcome === 'present' ? 'Already in' : 'Written to';
  if (await window.showInformationMessage(inert(`${outcome} ${stored.file}.${similar}`), 'Show')) {
    await project.open(stored.file, stored.line);
  }
}
