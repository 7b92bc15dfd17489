// In real VS Code, a neglected CLAUDE.md is brought up to date without leaving the editor.
import assert from 'node:assert/strict';
import { readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  CHOSEN,
  commit,
  fileHas,
  LENS,
  memls,
  ROW,
  STATUS,
  session,
  TITLE,
  TOAST,
  TREE,
  writeFiles,
} from './session.mjs';

const FILE = 'CLAUDE.md';
const TEXT = `# Ferry

- Call \`load_rows()\` before any report.
- Clients connect on port 8080.
- Retries stop after three attempts.
- Be brief.

\`\`\`
src/
├── port.py    # the listener
├── retry.py   # backoff
├── rows.py    # reading the table
└── watch.py   # reloads on change
\`\`\`

| File | Holds |
|---|---|
| \`src/rows.py\` | the table |
| \`src/fax.py\` | the fax gateway |

\`\`\`sh
npm run test
npm run lint
\`\`\`
`;

/** Four passages are stale, and one that was verified is reopened. */
function neglected(editor, name) {
  const root = editor.project(name);
  writeFiles(root, {
    [FILE]: TEXT,
    'package.json': '{"scripts": {"test": "pytest", "lint": "ruff check"}}\n',
    'src/port.py': 'def port():\n    return 8080\n',
    'src/retry.py': 'def attempts():\n    return 3\n',
    'src/rows.py': 'def load_rows():\n    return []\n',
    'src/watch.py': 'WATCHED = ["src"]\n',
    'src/fax.py': 'BAUD = 9600\n',
  });
  memls(root, 'confirm', `${FILE}:4`, '--evidence', 'src/port.py#port');
  commit(root, 'Start');
  writeFiles(root, {
    'package.json': '{"scripts": {"test": "pytest"}}\n',
    'src/port.py': 'def port():\n    return int(env("PORT", 8080))\n',
    'src/rows.py': 'def read_rows():\n    return []\n',
  });
  rmSync(join(root, 'src/watch.py'));
  rmSync(join(root, 'src/fax.py'));
  commit(root, 'Slim down');
  return root;
}

async function isUpToDate(root) {
  await fileHas(
    root,
    FILE,
    /`read_rows\(\)`[\s\S]*└── rows.py.*\n```[\s\S]*the table \|\n\n```sh\nnpm run test\n```/,
  );
  assert.match(memls(root, 'check', '--strict'), /No problems/);
}

const gutter = (editor, state) =>
  editor.page.evaluate(
    (name) =>
      [...document.querySelectorAll('.glyph-margin-widgets > div')].filter((mark) =>
        getComputedStyle(mark).backgroundImage.includes(name),
      ).length,
    `${state}.svg`,
  );

async function gutterHas(editor, expected) {
  const counts = async () =>
    Object.fromEntries(
      await Promise.all(Object.keys(expected).map(async (state) => [state, await gutter(editor, state)])),
    );
  for (let tries = 0; tries < 200 && JSON.stringify(await counts()) !== JSON.stringify(expected); tries++) {
    await editor.page.waitForTimeout(100);
  }
  assert.deepEqual(await counts(), expected);
}

test('review', (t) =>
  session(t, { 'window.dialogStyle': 'custom' }, async (editor, keys, step) => {
    const root = neglected(editor, 'ferry');
    const answer = (title) => editor.passage.getByRole('link', { name: title }).click();
    const left = (problems) => editor.see('.pane-header', problems);

    await step('the queue, Problems, the status bar and the gutter agree', async () => {
      await editor.open(root, FILE);
      await editor.click(STATUS, 'Memory: 5 to review');
      await left('5 problems');
      await editor.page.locator('.statusbar-item [aria-label*="Warnings: 5"]').waitFor();
      await editor.see(TREE, 'verified');
      await gutterHas(editor, { stale: 4, reopened: 1, verified: 0 });
      assert.equal(await editor.page.locator(LENS, { hasText: 'exists' }).count(), 0);
    });

    await step('an item shows its reason and its diff', async () => {
      await editor.click(TREE, 'Clients connect');
      await editor.passage.locator('.added', { hasText: 'env("PORT"' }).waitFor();
      await editor.see('.statusbar', 'selected');
      await editor.screenshot('review-light');
      await editor.command('Preferences: Toggle between Light/Dark Themes');
      await editor.passage.locator('body.vscode-dark').waitFor();
      await editor.screenshot('review-dark');
      await editor.page.setViewportSize({ width: 700, height: 720 });
      await editor.page.waitForTimeout(500);
      await editor.screenshot('review-narrow');
      await editor.page.setViewportSize({ width: 1280, height: 720 });
    });

    await step('the mouse settles every item, and can undo', async () => {
      await answer('Still true');
      await left('4 problems');
      await editor.click(TREE, 'load_rows');
      await answer('read_rows');
      await left('3 problems');
      await editor.page.locator('[aria-label^="Undo the Last Answer"]').click();
      await left('4 problems');
      await fileHas(root, FILE, /load_rows/);
      await (await editor.see(CHOSEN, 'load_rows')).locator('[aria-label^="Apply the Fix"]').click();
      for (const [problems, shown] of [
        ['3 problems', 'watch.py'],
        ['2 problems', 'fax.py'],
        ['1 problem', 'lint'],
      ]) {
        await left(problems);
        await editor.see(CHOSEN, shown);
        await editor.passage.getByText(shown).first().waitFor();
        await answer(/^Remove/);
      }
      await left('no problems');
      await isUpToDate(root);
    });

    await step('an item goes to the agent', async () => {
      await editor.click(TREE, 'Unverified');
      await editor.click(TREE, 'Retries stop');
      await editor.passage.getByText(`${FILE}:5`).waitFor();
      await answer('Ask the agent');
      await editor.see(TOAST, 'on the clipboard');
    });

    await step('selected code becomes evidence, and the hover says who confirmed it', async () => {
      await editor.openFile('retry.py');
      await keys.press('Control+A');
      await editor.see('.statusbar', 'selected');
      await editor.command('Memory: Use as Evidence');
      await fileHas(root, '.memls.ledger', /Retries.*src\/retry.py/);
      commit(root, 'Verify the retries');
      await editor.openFile(FILE);
      await gutterHas(editor, { stale: 0, reopened: 0, verified: 2 });
      await editor.command('Notifications: Clear All Notifications');
      await editor.hover('Retries stop', 'Confirmed by Test');
      await editor.see('.monaco-hover', 'return 3');
      await editor.screenshot('hover-verified');
      await editor.leaveHover();
    });

    await step('a rename in the Explorer is followed in the tree and the ledger', async () => {
      await editor.command('View: Show Explorer');
      await editor.goTo('src/retry.py');
      await editor.click('.explorer-folders-view .monaco-list-row', 'retry.py');
      await keys.press('F2');
      await keys.type('again\n');
      await editor.click('.monaco-dialog-box .monaco-button', 'OK');
      await fileHas(root, FILE, /── again.py/);
      await fileHas(root, '.memls.ledger', /Retries.*src\/again.py/);
    });

    const [one, two] = [neglected(editor, 'north'), neglected(editor, 'south')];

    await step('the keys alone settle two folders, also across an edit', async () => {
      await editor.openFolders(one, two);
      await editor.see(STATUS, '10 to review');
      await keys.press('Control+K');
      await keys.press('Control+Shift+M');
      await editor.see(TREE, 'north');
      await editor.see(CHOSEN, 'load_rows');
      await keys.press('e');
      await editor.page.locator('.monaco-editor.focused').waitFor();
      await keys.type('- Write in English.\n');
      await keys.press('Control+S');
      await fileHas(one, FILE, /English/);
      await keys.press('Control+K');
      await keys.press('Control+Shift+M');
      await editor.passage.getByText(`${FILE}:4`).waitFor();
      const round = [
        ['load_rows', 'f'],
        ['watch.py', 'r'],
        ['fax.py', 'r'],
        ['lint', 'r'],
        ['Clients', 't'],
      ];
      let problems = 10;
      for (const [shown, key] of [...round, ...round]) {
        await left(`${problems--} problem`);
        await editor.see('.monaco-list:focus .monaco-list-row.selected', shown);
        await keys.press(key);
      }
      await left('no problems');
      await isUpToDate(one);
      await isUpToDate(two);
    });

    await step('a write asks for its folder, and the Memory view names both', async () => {
      await editor.command('Memory: Set Up Agents');
      await editor.see(TITLE, 'in which folder?');
      await editor.click(ROW, 'north');
      await editor.see(TITLE, 'Set up memls in north');
      await keys.press('Escape');
      await editor.command('Focus on Memory View');
      await editor.see('.pane:has(.pane-header[aria-label^="Memory"]) .monaco-list-row', 'south');
    });

    await step('Agent Context shows no folder’s files for a file outside them', async () => {
      writeFiles(editor.scratch, { 'outside.txt': 'Elsewhere.\n' });
      await editor.command('Focus on Agent Context View');
      await editor.see(TREE, 'Claude Code');
      await editor.openFile(join(editor.scratch, 'outside.txt'));
      await editor.see('.pane-body', 'in none of the folders');
    });

    await step('a CLAUDE.md that links to AGENTS.md is loaded, and has each finding once', async () => {
      const linked = neglected(editor, 'linked');
      renameSync(join(linked, FILE), join(linked, 'AGENTS.md'));
      symlinkSync('AGENTS.md', join(linked, FILE));
      commit(linked, 'Share the text');
      await editor.open(linked, FILE);
      await editor.see(LENS, 'loaded by Claude Code');
      await editor.see(STATUS, '5 to review');
      await editor.page.locator('.statusbar-item [aria-label*="Warnings: 5"]').waitFor();
      assert.equal(readFileSync(join(linked, FILE), 'utf8'), TEXT);
    });
  }));
