// In real VS Code, a command writes what it showed, and tells the truth of it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  BUTTON,
  fileHas,
  MEMORY,
  memls,
  ROW,
  STATUS,
  session,
  TITLE,
  TOAST,
  writeFiles,
} from './session.mjs';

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
    const write = (path, text) => writeFiles(root, { [path]: text });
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
    writeFiles(root, FILES);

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

    await step('Query reads a tag in brackets or capitals, and lists no checkpoint', async () => {
      memls(root, 'checkpoint', '--goal', 'Faxes everywhere');
      for (const typed of ['[kind:decision]', 'area:Net', 'faxes']) {
        await start('Query', 'Query memory');
        await editor.see(ROW, 'Use tabs');
        await keys.insertText(typed);
        await editor.page.locator(`${ROW}:visible`, { hasText: 'Use tabs' }).waitFor({ state: 'detached' });
        await editor.see(ROW, 'Faxes go');
        assert.equal(await editor.page.locator(`${ROW}:visible`, { hasText: 'CHECKPOINT' }).count(), 0);
        await keys.press('Escape');
      }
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
      await editor.see(STATUS, '1 to review');
      await editor.command('Memory: Review Drift');
      await editor.passage.getByText('10 + 9').waitFor();
      write('src/tax.py', 'def tax():\n    return today()\n');
      await editor.passage.getByText('today()').waitFor();
      await keys.press('t');
      await editor.see(TOAST, 'not what the review showed');
      assert.equal(read(MEMORY), pinned);
      await keys.press('t');
      await editor.see('.pane-header', 'no problems');
      await fileHas(root, MEMORY, new RegExp(`tax.py:1-2@(?!${/tax.py:1-2@(\w+)/.exec(pinned)[1]})`));
      await editor.command('View: Show Explorer');
    });

    await step('Set Up Agents writes behind no unsaved edits', async () => {
      const setUp = async () => {
        await start('Set Up Agents', 'Set up memls in shop for');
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

    await step('a file that is left alone is told of, with the tips', async () => {
      write('.cursor/hooks.json', '{ "hooks": ');
      await start('Set Up Agents', 'Set up memls in shop for');
      await editor.see(ROW, 'Cursor');
      await keys.press('Enter');
      await editor.see(TOAST, 'hooks.json was left alone');
      assert.equal(await editor.page.locator(`${TOAST}:visible`).count(), 1);
    });

    await step('Remember This on a bullet takes its tags once', async () => {
      await editor.goTo(MEMORY, 3);
      await keys.press('Shift+End');
      await start('Remember This', '1/3');
      assert.equal(
        await editor.page.locator('.quick-input-widget input:visible').inputValue(),
        'Sessions last one hour.',
      );
      await keys.type('Tokens are renewed daily.\n');
      await editor.see(`${ROW}.focused`, 'kind:decision');
      await keys.press('Enter');
      await editor.see(TITLE, '3/3');
      await keys.press('Enter');
      await fileHas(root, MEMORY, /^- \[kind:decision\] \[area:net\] Tokens are renewed daily\.$/m);
    });

    await step('a preview counts no archive, and keeps its notices', async () => {
      await start('Purge Tag', 'Purge every entry');
      await editor.click(ROW, 'area:tax');
      await editor.see(TOAST, 'This changes 1 file.');
      write('.ai/archive/memory/AGENTS.md-remove-20990101T000000Z.md', `${read('AGENTS.md')}- Lint first.\n`);
      await start('Restore from Archive', 'Restore from the archive');
      await editor.click(ROW, 'Lint first');
      await editor.see(TOAST, 'does not record its change');
    });

    await step('Add Entry saves none of the user’s edits', async () => {
      await editor.goTo(MEMORY, 2);
      await keys.insertText('Typed.');
      await editor.see('.tab.dirty', 'MEMORY.md');
      await remember('Labels are printed daily.', 'area:shipping');
      await editor.see(TOAST, 'has your unsaved edits');
      await editor.see('.view-line', 'Labels are printed');
      assert.equal(await editor.page.locator(TOAST, { hasText: 'Written to' }).count(), 0);
      assert.doesNotMatch(read(MEMORY), /Typed|Labels/);
    });

    await step('what an agent adds meanwhile is merged, so that Overwrite loses nothing', async () => {
      await editor.command('Notifications: Clear All Notifications');
      write(MEMORY, read(MEMORY).replace(/(baud\.\n)/, '$1- [kind:bug] [area:net] From an agent.\n'));
      await editor.see('.view-line', 'From an agent');
      await editor.click('.view-line', 'Typed.');
      await keys.press('Control+S');
      await editor.click(BUTTON, 'Overwrite');
      await fileHas(root, MEMORY, /^(?=[\s\S]*Typed)(?=[\s\S]*From an agent)(?=[\s\S]*Labels)(?![\s\S]*<<<)/);
    });
  }));
