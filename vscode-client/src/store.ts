// Palette commands on the store as a whole.
import { env, ProgressLocation, type QuickPickItem, QuickPickItemKind, window } from 'vscode';
import { documentOf } from './documents';
import { count, inert, inPalette, messageOf, plain, say } from './messages';
import type { Project } from './project';
import type { Written } from './protocol';

export async function initialize(project: Project): Promise<void> {
  const [first] = (await project.run('init')).created;
  if (first) {
    await project.open(first);
    say('The memory store is ready. Type "- [" on a new line for a first entry.');
  } else {
    say('This project has its memory store already.');
  }
}

export async function offerToInitialize(project: Project): Promise<void> {
  if (await window.showInformationMessage('This project has no memory store yet.', 'Initialize')) {
    await initialize(project);
  }
}

export async function saveCheckpoint(project: Project): Promise<void> {
  const last = await project.run('checkpoint', { dryRun: true });
  const ask = (step: number, prompt: string, value: string) =>
    window.showInputBox({ title: `Save checkpoint (${step}/2)`, prompt, value, ignoreFocusOut: true });
  const goal = await ask(1, 'What is the work for?', last.goal);
  const steps = last.next.join('; ');
  const next =
    goal === undefined ? undefined : await ask(2, 'What comes next? Separate steps with semicolons.', steps);
  if (next === undefined) {
    return;
  }
  const saved = await project.run('checkpoint', { goal, next: next === steps ? undefined : next.split(';') });
  const cut = saved.cut.length > 0 ? ` Cut to fit: ${saved.cut.join('; ')}` : '';
  if (
    await window.showInformationMessage(
      inert(`Saved ${saved.file}: ${saved.tokens} of 200 tokens.${cut}`),
      'Open',
    )
  ) {
    await project.open(saved.file);
  }
}

export async function stampMap(project: Project): Promise<void> {
  const map = await project.run('mapStatus');
  if (map.status === 'MISSING') {
    return offerToInitialize(project);
  }
  if (map.status !== 'STALE') {
    await project.open(map.file);
    return say(
      map.status === 'CURRENT'
        ? 'The repository map is up to date.'
        : 'The repository map has no entries. Describe the project there, then stamp it.',
    );
  }
  const stamp = { label: '$(check) Stamp', description: 'the map describes the project as it is' };
  const edit = { label: '$(edit) Edit the map first' };
  const paths = (title: string, icon: string, changed: string[] = []): QuickPickItem[] =>
    changed.length === 0
      ? []
      : [
          { label: title, kind: QuickPickItemKind.Separator },
          ...changed.map((path) => ({ label: `$(${icon}) ${inert(path)}` })),
        ];
  const unknown =
    !map.stored || map.stored === 'pending'
      ? 'It was never stamped'
      : 'Files came or went, and history cannot tell which';
  const choice = await window.showQuickPick(
    [
      stamp,
      edit,
      ...paths('added', 'diff-added', map.added),
      ...paths('removed', 'diff-removed', map.removed),
    ],
    {
      title: 'Stamp repository map',
      placeHolder: map.added
        ? `Since the last stamp: ${map.added.length} added, ${map.removed?.length} removed`
        : unknown,
    },
  );
  if (choice === stamp) {
    await project.run('mapStamp');
    say('The repository map is stamped.');
  } else if (choice) {
    await project.open(map.file);
  }
}

export async function copyHandoff(project: Project): Promise<void> {
  await env.clipboard.writeText((await project.run('handoff')).prompt);
  say('The resume prompt is on the clipboard.');
}

export async function pinAll(project: Project): Promise<void> {
  say(`Pinned ${count((await project.run('pin')).pinned, 'citation')}.`);
}

export async function purge(project: Project): Promise<void> {
  const { relevance } = await project.run('tags');
  const tag = await window.showQuickPick(relevance, { title: 'Purge every entry with a tag' });
  if (tag) {
    await previewed(`Purge ${tag}`, (dryRun) => project.run('purge', { tag, target: 'both', dryRun }));
  }
}

export function clean(project: Project): Promise<void> {
  return previewed('Clean', (dryRun) => project.run('clean', { dryRun }));
}

export async function unify(project: Project): Promise<void> {
  const sides = (await project.run('unify', { dryRun: true })).conflicts.flat();
  const places = sides.map(({ file, line }) => (line ? `${file}:${line}` : file));
  const prefer =
    sides.length === 0
      ? undefined
      : await window.showQuickPick([...new Set(sides.map(({ file }) => file))], {
          title: 'The copies conflict. Which one wins?',
          placeHolder: inert(places.join(', ')),
        });
  if (prefer || sides.length === 0) {
    await previewed('Unify', (dryRun) => project.run('unify', { prefer, dryRun }));
  }
}

export async function applyChangeset(project: Project): Promise<void> {
  const [file] =
    (await window.showOpenDialog({
      title: 'Apply a changeset',
      defaultUri: project.root,
      filters: { JSON: ['json'] },
    })) ?? [];
  if (file) {
    await previewed('Apply', (dryRun) => project.run('apply', { file: file.fsPath, dryRun }));
  }
}

export async function restore(project: Project): Promise<void> {
  const archives = (await project.run('restore')).archives ?? [];
  const items = archives.map(({ file, original, reason, time, facts }) => ({
    label: inert(plain(facts[0] ?? original)),
    description: facts.length > 1 ? `and ${facts.length - 1} more` : '',
    detail: inert(
      [reason, original, time.replace(/(....)(..)(..)T(..)(..)(..)Z/, '$1-$2-$3 $4:$5 UTC')]
        .filter(Boolean)
        .join('  ·  '),
    ),
    file,
  }));
  const choice = await window.showQuickPick(items, {
    title: 'Restore from the archive',
    placeHolder: items.length > 0 ? 'The change to undo. Later ones stay.' : 'There are no archives',
    matchOnDetail: true,
  });
  if (!choice) {
    return;
  }
  const run = (whole: boolean) => (dryRun: boolean) =>
    project.run('restore', { file: choice.file, whole, dryRun });
  const refusal = await run(false)(true).then(() => undefined, messageOf);
  if (!refusal) {
    await previewed('Restore', run(false));
  } else if (await window.showWarningMessage(refusal, 'Preview the Whole Old File')) {
    await previewed('Restore Whole File', run(true));
  }
}

/** Shows a change's diff, and makes it if the user agrees. */
async function previewed(verb: string, run: (dryRun: boolean) => Promise<Written>): Promise<void> {
  const working = (dryRun: boolean) =>
    window.withProgress({ location: ProgressLocation.Window, title: verb }, () => run(dryRun));
  const { diff, files, notices = [] } = await working(true);
  if (!diff) {
    return say(['Nothing would change.', ...notices].join(' '));
  }
  await window.showTextDocument(documentOf('preview.diff', diff));
  const changed = files.filter((file) => !diff.includes(`Archive: ${file}\n`)).length;
  const question = [`This changes ${count(changed, 'file')}. What goes is archived first.`, ...notices].join(
    ' ',
  );
  if (await window.showInformationMessage(inert(inPalette(question)), verb)) {
    await working(false);
    say('Done.');
  }
}
