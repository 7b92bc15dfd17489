// In real VS Code, a command writes what it showed, and tells the truth of it.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileHas, MEMORY, ROW, session, TOAST } from './session.mjs';

const TITLE = '.quick-input-title';
const BUTTON = `${TOAST} .monaco-button`;
const FILES = {
  [MEMORY]: `# Memory

- [kind:decision] [area:net] Sessions last one hour.
- [kind:decision] [area:net] Faxes go at 9600 baud.
`,
  'AGENTS.md': '- The warehouse layer:\n  - Keep migrations reversible.\n- Use tabs.\n',
  'src/rate.py': 'def rate():\n    return 19\n',
  '.cursor/mcp.json': '{}\n',
};

test('writes', (t) =>
  session(t, { 'window.dialogStyle': 'custom' }, async (editor, keys, step) => {
    const root = editor.project('shop');
    const read = (path) => readFileSync(join(root, path), 'utf8');
    const write = (path, text) => {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    };
    const start = async (command, title) => {
      await editor.command('Notifications: Clear All Notifications');
      await editor.command(`Memory: ${command}`);
      await editor.see(TITLE, title);
    };
    // The palette calls it Remember This where there is a selection.
    const remember = async (fact, tags, command = 'Add Entry') => {
      await start(command, '1/3');
      await keys.type(`${fact}\n`);
      await editor.see(`${ROW}.focused`, 'kind:');
      await keys.press('Enter');
      await editor.see(TITLE, '3/3');
      await keys.press('Control+A');
      await keys.type(`${tags}\n`);
    };
    for (const [path, text] of Object.entries(FILES)) {
      write(path, text);
    }

    await step('Retire Entry takes no row of an earlier search, and names the fact', async () => {
      await editor.open(root, 'src/rate.py');
      await start('Retire Entry', 'Retire an entry');
      await editor.see(`${ROW}.focused`, 'Sessions last');
      // The first search by words loads the model, so Enter comes long before its answer.
      await keys.insertText('faxes baud');
      await keys.press('Enter');
      await editor.see(`${ROW}.focused`, 'Faxes go');
      assert.equal(read(MEMORY), FILES[MEMORY]);
      await keys.press('Enter');
      await editor.see(TOAST, 'Retired “Faxes go at 9600 baud.”');
      await fileHas(root, MEMORY, /one hour\.\n$/);
      await editor.click(BUTTON, 'Undo');
      await fileHas(root, MEMORY, /one hour\.\n.*Faxes/);
    });

    await step('Retire Entry asks before it takes children', async () => {
      await start('Retire Entry', 'Retire an entry');
      await editor.click(ROW, 'The warehouse layer:');
      await editor.see('.monaco-dialog-box', 'Keep migrations reversible');
      assert.equal(read('AGENTS.md'), FILES['AGENTS.md']);
      await editor.click('.monaco-dialog-box .monaco-button', 'Retire All');
      await fileHas(root, 'AGENTS.md', /^- Use tabs\.\n$/);
    });

    await step('Restore names the fact, and keeps a later one', async () => {
      write('AGENTS.md', '- Use tabs.\n- Sign commits.\n');
      await start('Restore from Archive', 'Restore from the archive');
      await editor.click(ROW, 'The warehouse layer:');
      await editor.click(BUTTON, 'Restore');
      await fileHas(root, 'AGENTS.md', /reversible\.\n- Use tabs\.\n- Sign commits/);
    });

    await step('Query marks the nearest as weak', async () => {
      await start('Query', 'Query memory');
      await keys.insertText('Who waters the office plants during the holidays?');
      await editor.see(ROW, 'weak match');
      await keys.press('Escape');
    });

    await step('Remember This keeps the fact over a bad tag', async () => {
      await remember('Parcels leave at noon.', 'shipping');
      await editor.see('.quick-input-message', '"shipping"');
      await keys.press('Control+A');
      await keys.type('area:shipping\n');
      await editor.see(TOAST, 'Written to');
      assert.match(read(MEMORY), /\[area:shipping\] Parcels leave at noon\./);
    });

    await step('and over any other refusal', async () => {
      const fact = `The key is ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
      await remember(fact, 'area:ci');
      await editor.see('.quick-input-message', 'Refused (secret)');
      assert.equal(await editor.page.locator('.quick-input-widget input:visible').inputValue(), fact);
      await keys.press('Escape');
    });

    await step('Still true vouches only for the code that was shown', async () => {
      write('src/tax.py', 'def tax():\n    return 19\n');
      await editor.goTo('src/tax.py');
      await keys.press('Control+A');
      await remember('The tax is fixed.', 'area:tax', 'Remember This');
      await fileHas(root, MEMORY, /src\/tax.py:1-2@/);
      await editor.command('View: Close All Editors');
      const pinned = read(MEMORY);
      write('src/tax.py', 'def tax():\n    return 10 + 9\n');
      await editor.see('.statusbar-item', '1 to review');
      await editor.command('Memory: Review Drift');
      await editor.see('.monaco-diff-editor .view-line', '10 + 9');
      write('src/tax.py', 'def tax():\n    return today()\n');
      await editor.click(BUTTON, 'Still true');
      await editor.see(TOAST, 'not what the review showed');
      await editor.see('.monaco-diff-editor .view-line', 'today()');
      assert.equal(read(MEMORY), pinned);
      await editor.click(BUTTON, 'Still true');
      await editor.see(TOAST, 'Review done');
      assert.notEqual(read(MEMORY), pinned);
    });

    await step('Set Up Agents writes behind no unsaved edits', async () => {
      const setUp = async () => {
        await start('Set Up Agents', 'Set up memls for');
        await editor.see(ROW, 'Cursor');
        await keys.press('Enter');
      };
      await editor.goTo('.cursor/mcp.json', 1, 2);
      await keys.insertText('"mine": 1');
      await editor.see('.tab.dirty', 'mcp.json');
      await setUp();
      await editor.see(TOAST, 'unsaved edits');
      assert.equal(read('.cursor/mcp.json'), '{}\n');
      await editor.command('File: Save All');
      await fileHas(root, '.cursor/mcp.json', /mine/);
      await setUp();
      await fileHas(root, '.cursor/mcp.json', /mine[\s\S]*memls/);
    });

    await step('a save that fails is not called written', async () => {
      await editor.goTo(MEMORY, 2);
      await keys.insertText('Typed.');
      await editor.see('.tab.dirty', 'MEMORY.md');
      // VS Code refuses to save over a file that another program has written meanwhile.
      write(MEMORY, `${read(MEMORY)}- [kind:bug] [area:net] From another program.\n`);
      await remember('Labels are printed daily.', 'area:shipping');
      await editor.see(TOAST, 'could not be saved');
      await editor.see('.view-line', 'Labels are printed');
      assert.equal(await editor.page.locator(TOAST, { hasText: 'Written to' }).count(), 0);
      assert.doesNotMatch(read(MEMORY), /Labels/);
    });
  }));
