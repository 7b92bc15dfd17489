import { type QuickPickItem, QuickPickItemKind, ThemeIcon, window } from 'vscode';
import { inert, plain } from './messages';
import type { Project } from './project';
import { type Entry, needsReview } from './protocol';

const TAG = /^(kind|area|tech|env|topic):[a-z0-9]+(-[a-z0-9]+)*$|^scope:core$/;
const HALF_TYPED_TAG = /^(kind|area|tech|env|topic|scope):/;
const LIMIT = 50;
const RETRY_MS = 1000;

interface Item extends QuickPickItem {
  entry?: Entry;
}

/**
 * Lets the user search memory as they type, and resolves to the entry that they accept. An entry to change must be
 * a match that they have seen. One to read may be a weak match, or the first of a search that is still running.
 */
export function pickEntry(
  project: Project,
  title: string,
  purpose: 'read' | 'change',
): Promise<Entry | undefined> {
  // The server has ranked the results, so the picker must neither filter nor sort them.
  const picker = Object.assign(window.createQuickPick<Item>(), { title, sortByLabel: false });
  picker.placeholder = 'Words, and tags such as kind:gotcha or area:auth';
  let latest = 0;
  let listedFor: string | undefined;
  let awaited: ((entry: Entry | undefined) => void) | undefined;
  const refresh = async () => {
    const mine = ++latest;
    const input = picker.value;
    picker.busy = true;
    const { items, complete } = await search(project, input, purpose === 'read').catch((fault: Error) => ({
      items: [note(fault.message)],
      complete: true,
    }));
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
    const accept = (entry: Entry | undefined) => {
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

async function search(
  project: Project,
  input: string,
  withNearest: boolean,
): Promise<{ items: Item[]; complete: boolean }> {
  const words = input.split(/\s+/).filter(Boolean);
  const tags = words.filter((word) => TAG.test(word));
  const text = words.filter((word) => !HALF_TYPED_TAG.test(word)).join(' ');
  let result = await project.run('query', { text, tags, limit: LIMIT, uncounted: true });
  const nearest = (withNearest && result.nearest) || [];
  if (text && result.entries.length === 0) {
    result = await project.run('query', { text, tags, limit: LIMIT, uncounted: true, mode: 'substring' }); // The last word may be half typed.
  }
  const isBystander = (entry: Entry) => tags.length > 0 && !entry.tags.some((tag) => tags.includes(tag));
  const core = result.entries.filter(isBystander).map(item);
  const hints = Object.entries(result.suggestions ?? {}).map(([tag, near]) =>
    note(`No entry has ${tag}.${near && ` Did you mean ${near}?`}`),
  );
  const items = [
    ...result.entries.filter((entry) => !isBystander(entry)).map(item),
    ...hints,
    ...(result.entries.length === 0 ? nearest.map(weakItem) : []),
    ...(core.length > 0 ? [{ label: 'always loaded', kind: QuickPickItemKind.Separator }, ...core] : []),
  ];
  return { items: items.length > 0 ? items : [note('No entry matches.')], complete: result.complete };
}

function item(entry: Entry): Item {
  const doubt = needsReview(entry.evidence) ? [`evidence ${entry.evidence}`] : [];
  const place = `${entry.scope === 'project' ? '' : `${entry.scope}: `}${entry.file}:${entry.line}`;
  return {
    label: inert(plain(entry.text)),
    detail: inert([...doubt, entry.tags.join('  '), place].filter(Boolean).join('  ·  ')),
    iconPath: new ThemeIcon(doubt.length > 0 ? 'warning' : 'note'),
    alwaysShow: true,
    entry,
  };
}

function weakItem(entry: Entry): Item {
  const row = item(entry);
  return { ...row, detail: `weak match  ·  ${row.detail}`, iconPath: new ThemeIcon('question') };
}

function note(text: string): Item {
  return { label: inert(text), iconPath: new ThemeIcon('info'), alwaysShow: true };
}

export async function query(project: Project): Promise<void> {
  const entry = await pickEntry(project, 'Query memory', 'read');
  if (entry) {
    await project.open(entry.path ?? entry.file, entry.line);
  }
}
