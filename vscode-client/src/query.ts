import { type QuickPickItem, QuickPickItemKind, ThemeIcon, window } from 'vscode';
import { inert, plain } from './messages';
import type { Project } from './project';
import { type Entry, needsReview } from './protocol';

const LIMIT = 50;
const RETRY_MS = 1000;

/** An entry, and the project in which it was found. */
export type Found = Entry & { project: Project };

interface Item extends QuickPickItem {
  entry?: Found;
}

/**
 * Lets the user search memory as they type, and resolves to the entry that they accept. An entry to change must be
 * a match that they have seen. One to read may be a weak match, or the first of a search that is still running.
 */
export function pickEntry(
  projects: Project[],
  title: string,
  purpose: 'read' | 'change',
): Promise<Found | undefined> {
  // The server has ranked the results, so the picker must neither filter nor sort them.
  const picker = Object.assign(window.createQuickPick<Item>(), { title, sortByLabel: false });
  picker.placeholder = 'Words, and tags such as kind:gotcha or area:auth';
  let latest = 0;
  let listedFor: string | undefined;
  let awaited: ((entry: Found | undefined) => void) | undefined;
  const refresh = async () => {
    const mine = ++latest;
    const input = picker.value;
    picker.busy = true;
    const { items, complete } = await searchAll(projects, input, purpose === 'read').catch(
      (fault: Error) => ({
        items: [note(fault.message)],
        complete: true,
      }),
    );
    if (mine === latest) {
      picker.items = items;
      picker.busy = !complete;
      listedFor = input;
      awaited?.(items.find((row) => row.entry)?.entry);
      if (!complete) {
        setTimeout(() => mine === latest && refresh(), RETRY_MS);
      }
    }
  };
  return new Promise((resolve) => {
    const accept = (entry: Found | undefined) => {
      awaited = undefined;
      if (entry) {
        resolve(entry);
        picker.hide();
      }
    };
    picker.onDidChangeValue(() => {
      awaited = undefined;
      void refresh();
    });
    picker.onDidAccept(() => {
      if (listedFor === picker.value) {
        accept(picker.selectedItems[0]?.entry);
      } else if (purpose === 'read') {
        awaited = accept;
      }
    });
    picker.onDidHide(() => {
      latest++;
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
    void refresh();
  });
}

async function searchAll(
  projects: Project[],
  input: string,
  withNearest: boolean,
): Promise<{ items: Item[]; complete: boolean }> {
  const all = await Promise.all(projects.map((project) => search(project, input, withNearest)));
  const found = all.flatMap((one) => one.found);
  // Each project also finds the entries of the user's own scopes.
  const once = (entries: Found[]) =>
    entries.filter(
      (entry, index) =>
        !entry.path ||
        entries.findIndex((other) => other.path === entry.path && other.line === entry.line) === index,
    );
  const core = once(all.flatMap((one) => one.core)).map(item);
  const items = [
    ...once(found).map(item),
    ...(found.length === 0 ? [...new Set(all.flatMap((one) => one.hints))].map(note) : []),
    ...(found.length === 0 ? once(all.flatMap((one) => one.nearest)).map(weakItem) : []),
    ...(core.length > 0 ? [{ label: 'always loaded', kind: QuickPickItemKind.Separator }, ...core] : []),
  ];
  return {
    items: items.length > 0 ? items : [note('No entry matches.')],
    complete: all.every((one) => one.complete),
  };
}

async function search(project: Project, text: string, withNearest: boolean) {
  const options = { text, typed: true, limit: LIMIT, uncounted: true };
  let result = await project.run('query', options);
  const placed = (entries: Entry[]) => entries.map((entry): Found => ({ ...entry, project }));
  const nearest = placed((withNearest && result.nearest) || []);
  if (result.entries.length === 0) {
    result = await project.run('query', { ...options, mode: 'substring' }); // The last word may be half typed.
  }
  const wanted = result.wanted ?? [];
  const isBystander = (entry: Entry) => wanted.length > 0 && !entry.tags.some((tag) => wanted.includes(tag));
  return {
    found: placed(result.entries.filter((entry) => !isBystander(entry))),
    core: placed(result.entries.filter(isBystander)),
    nearest,
    hints: Object.entries(result.suggestions ?? {}).map(
      ([tag, near]) => `No entry has ${tag}.${near && ` Did you mean ${near}?`}`,
    ),
    complete: result.complete,
  };
}

function item(entry: Found): Item {
  const doubt = needsReview(entry.evidence) ? [`evidence ${entry.evidence}`] : [];
  const file = entry.scope === 'project' ? entry.project.named(entry.file) : `${entry.scope}: ${entry.file}`;
  return {
    label: inert(plain(entry.text)),
    detail: inert([...doubt, entry.tags.join('  '), `${file}:${entry.line}`].filter(Boolean).join('  ·  ')),
    iconPath: new ThemeIcon(doubt.length > 0 ? 'warning' : 'note'),
    alwaysShow: true,
    entry,
  };
}

function weakItem(entry: Found): Item {
  const row = item(entry);
  return { ...row, detail: `weak match  ·  ${row.detail}`, iconPath: new ThemeIcon('question') };
}

function note(text: string): Item {
  return { label: inert(text), iconPath: new ThemeIcon('info'), alwaysShow: true };
}

export async function query(projects: Project[]): Promise<void> {
  const entry = await pickEntry(projects, 'Query memory', 'read');
  if (entry) {
    await entry.project.open(entry.path ?? entry.file, entry.line);
  }
}
