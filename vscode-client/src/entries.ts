// Palette commands on one entry.
import { type InputBoxOptions, type TextEditor, window } from 'vscode';
import { inert, messageOf } from './messages';
import { MEMORY_FILE, type Project } from './project';
import type { Entry, Stored } from './protocol';
import { pickEntry } from './query';
import { type Address, retire } from './retire';
import { hasUnsavedEdits, NotSaved } from './saving';

const TITLE = 'Remember';
const STATUS_MS = 5000;

/** Adds an entry. Code that is selected becomes its pinned evidence, and selected memory its text. */
export async function remember(project: Project): Promise<void> {
  const editor = window.activeTextEditor;
  const inMemory = editor?.document.languageId === 'markdown' && MEMORY_FILE.test(editor.document.uri.path);
  const evidence = inMemory ? undefined : selectedCode(editor);
  const selected = inMemory
    ? await project.run('tags', { text: editor.document.getText(editor.selection) })
    : undefined;
  const box = {
    title: `${TITLE} in ${project.name} (1/3)`,
    value: selected?.fact,
    prompt: evidence ? 'What should be remembered about this code?' : 'What should be remembered?',
  };
  await writeTyped(project, box, async (typed) => {
    const advice = await project.run('tags', { text: typed, file: evidence?.replace(/:[\d-]+$/, '') });
    const given = [...advice.given, ...(selected?.given ?? [])];
    const text = advice.given.length > 0 ? advice.fact : typed;
    const kinds = advice.kinds
      .map(({ tag, meaning }) => ({ label: tag, description: meaning }))
      .sort((a, b) => Number(given.includes(b.label)) - Number(given.includes(a.label)));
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
        value: given.filter((tag) => !tag.startsWith('kind:')).join(', ') || advice.relevance[0],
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

/** Makes the selected code evidence of the passage that is chosen in the queue, or else of one that the user picks. */
export async function useAsEvidence(project: Project, isChosen: boolean): Promise<void> {
  const evidence = selectedCode(window.activeTextEditor);
  if (!evidence) {
    throw new Error('Select the code that shows the passage first.');
  }
  if (!isChosen) {
    const entry = await pickEntry([project], 'Which passage does this code show?', 'change');
    if (!entry) {
      return;
    }
    await project.run('choose', { entry: `${entry.file}:${entry.line}` });
  }
  await project.run('evidence', { evidence });
  window.setStatusBarMessage('$(check) The passage is verified by this code', STATUS_MS);
}

export async function updateEntry(projects: Project[]): Promise<void> {
  const entry = await pickEntry(projects, 'Update an entry', 'change');
  if (!entry) {
    return;
  }
  const { project } = entry;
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

export async function removeEntry(projects: Project[]): Promise<void> {
  const entry = await pickEntry(projects, 'Retire an entry to the archive', 'change');
  if (entry) {
    await retire(entry.project, address(entry));
  }
}

function address(entry: Entry): Address {
  return { entry: `${entry.file}:${entry.line}`, expect: entry.text, scope: entry.scope };
}

async function report(project: Project, stored: Stored): Promise<void> {
  const similar = stored.similar?.[0] ? ` A similar entry says: “${stored.similar[0].text}”` : '';
  const isOnDisk = !hasUnsavedEdits(project.uri(stored.file));
  const outcome = stored.outcome === 'present' ? 'Already in' : isOnDisk ? 'Written to' : 'Added to the open';
  if (
    await window.showInformationMessage(inert(`${outcome} ${project.named(stored.file)}.${similar}`), 'Show')
  ) {
    await project.open(stored.file, stored.line);
  }
}
