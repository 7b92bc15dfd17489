// One session in real VS Code, as a user would go through it. Screenshots go to screenshots/.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { CHOSEN, commit, fileHas, LENS, MEMORY, ROW, session, TOAST } from './session.mjs';

/** The example project, with its port changed in a commit of its own. */
function example(editor) {
  const root = editor.project('kiln', '../example');
  const config = readFileSync(join(root, 'src/config.ts'), 'utf8');
  writeFileSync(join(root, 'src/config.ts'), config.replace('3000', '8080'));
  commit(root, 'Start');
  writeFileSync(join(root, 'src/config.ts'), config);
  commit(root, 'Move to port 3000');
  return root;
}

test('a project with memory', (t) =>
  session(t, {}, async (editor, keys, step) => {
    const root = example(editor);

    await step('shows squiggles, lenses, the status and the view', async () => {
      await editor.open(root, MEMORY);
      await editor.page.locator('.squiggly-warning').first().waitFor({ state: 'attached' });
      await editor.see(LENS, 'changed: review');
      await editor.see('.statusbar-item', 'Memory: map stale');
      await editor.click('.pane-header', 'Memory');
      await editor.see('.monaco-list-row', 'area:config');
    });

    await step('hovers evidence', async () => {
      await editor.hover('src/config.ts:6-10', 'env.PORT ?? 8080');
      await editor.screenshot('hover-light');
      await editor.leaveHover();
    });

    await step('follows moved code from a lens, and saves', async () => {
      await editor.click(LENS, 'moved to src/pricing.ts:1-4: update');
      await fileHas(root, MEMORY, /src\/pricing.ts:1-4@/);
    });

    await step('completes a tag and applies a fix', async () => {
      await editor.goTo(MEMORY, 10);
      await keys.type('- [kind:decison] [area:pri', { delay: 40 });
      await editor.see('.suggest-widget .monaco-list-row.focused', 'area:pricing');
      await keys.press('Enter');
      await keys.type(' Members pay less.');
      await editor.page.locator('.squiggly-error').waitFor({ state: 'attached' });
      await editor.openUntil(
        () => keys.press('Control+.'),
        '.action-widget .monaco-list-row.focused',
        'Change to [kind:decision]',
      );
      await editor.screenshot('fix-light');
      await keys.press('Enter');
      await editor.page.locator('.squiggly-error').waitFor({ state: 'detached' });
      await keys.press('Control+S');
      await fileHas(root, MEMORY, /- \[kind:decision\] \[area:pricing\] Members pay less\./);
    });

    await step('changes the lens when cited code is edited', async () => {
      await editor.goTo('src/pricing.ts', 2, 34);
      await editor.see(LENS, 'memory: A started hour');
      await keys.type('0');
      await editor.see(LENS, 'memory (needs review): A started hour');
      await keys.press('Control+S');
      await fileHas(root, 'src/pricing.ts', /member \? \d{4}/);
      await editor.goTo(MEMORY);
      await editor.page.locator(`${LENS}:visible`, { hasText: 'changed' }).nth(1).waitFor();
    });

    await step('takes a dark theme', async () => {
      await editor.command('Preferences: Toggle between Light/Dark Themes');
      await editor.page.locator('.monaco-workbench.vs-dark').waitFor();
      await editor.hover('src/config.ts:6-10', 'env.PORT ?? 8080');
      await editor.screenshot('hover-dark');
      await editor.leaveHover();
    });

    await step('a lens leads to its item in the queue', async () => {
      await editor.page.locator(`${LENS}:visible`, { hasText: 'changed: review' }).nth(1).click();
      await editor.see(CHOSEN, 'A started hour');
      await editor.passage.locator('.added').first().waitFor();
      await keys.press('t');
      await fileHas(root, MEMORY, /src\/pricing.ts:1-4@(?!9e2d86fc)/);
      await editor.command('View: Show Explorer');
    });

    await step('queries, with matches before core entries', async () => {
      await editor.command('Memory: Query');
      await editor.see(ROW, 'Money is');
      await keys.type('kind:decision');
      await editor.see(`${ROW}.focused`, 'The port falls back');
      await editor.screenshot('query-dark');
      await keys.press('Control+A');
      await keys.type('cooling down');
      await editor.see(`${ROW}.focused`, 'The kiln stays busy');
      await keys.press('Enter');
      await editor.see('.statusbar', 'Ln 7, Col 1');
    });

    await step('stamps the map', async () => {
      const before = readFileSync(join(root, '.ai/REPO_MAP.md'), 'utf8').match(/[0-9a-f]{64}/)[0];
      await editor.command('Memory: Stamp Repository Map');
      await editor.see(ROW, 'Edit the map first');
      await keys.press('Enter');
      await fileHas(root, '.ai/REPO_MAP.md', new RegExp(`FINGERPRINT: (?!${before})`));
      await editor.see('.statusbar-item', 'map current');
    });

    await step('saves a checkpoint', async () => {
      await editor.command('Memory: Save Checkpoint');
      await editor.see('.quick-input-title', '1/2');
      await keys.type('Open the shop\n');
      await editor.see('.quick-input-title', '2/2');
      await keys.type('Price glazes; Print labels\n');
      await fileHas(
        root,
        'CHECKPOINT.md',
        /goal: "Open the shop"[\s\S]*- "Price glazes"\n {2}- "Print labels"/,
      );
    });

    await step('remembers selected code', async () => {
      await editor.goTo('src/bookings.ts', 7);
      await keys.press('Shift+ArrowDown');
      await editor.command('Memory: Remember This');
      await editor.see('.quick-input-title', '1/3');
      await keys.type('We chose nine hours of cooling.\n');
      await editor.see(`${ROW}.focused`, 'kind:decision');
      await keys.press('Enter');
      await editor.see('.quick-input-title', '3/3');
      await keys.press('Enter');
      await fileHas(
        root,
        MEMORY,
        /\[area:bookings\] We chose nine hours of cooling\. Evidence: `src\/bookings.ts:7@\w{8}`/,
      );
    });

    await step('purges a tag after showing the diff, and restarts', async () => {
      await editor.command('Notifications: Clear All Notifications');
      await editor.command('Memory: Purge Tag');
      await editor.see('.quick-input-title', 'Purge every entry');
      await keys.type('env:studio');
      await editor.see(`${ROW}.focused`, 'env:studio');
      await keys.press('Enter');
      await editor.see('.view-line', '-- [kind:runbook]');
      await editor.click(`${TOAST} .monaco-button`, 'Purge env:studio');
      await fileHas(root, MEMORY, /^(?![\s\S]*runbook)/);
      await editor.command('Memory: Restart Server');
      await editor.command('Memory: Copy Handoff Prompt');
      await editor.see(TOAST, 'on the clipboard');
    });

    await step('shows what an agent loads, and renames a rule that it never would', async () => {
      const ruled = editor.project('ruled');
      mkdirSync(join(ruled, '.cursor/rules'), { recursive: true });
      writeFileSync(join(ruled, '.cursor/rules/style.md'), '---\nalwaysApply: true\n---\nUse tabs.\n');
      await editor.open(ruled, '.cursor/rules/style.md');
      await editor.see(LENS, 'no agent loads this');
      await editor.click('.pane-header', 'Agent Context');
      await editor.see('.monaco-list-row', 'In .cursor/rules');
      await editor.see('.monaco-list-row', '.mdc');
      await editor.click('.view-line', '---');
      await editor.openUntil(
        () => keys.press('Control+.'),
        '.action-widget .monaco-list-row.focused',
        'Rename to .cursor/rules/style.mdc',
      );
      await keys.press('Enter');
      await fileHas(ruled, '.cursor/rules/style.mdc', /Use tabs/);
      await editor.see(LENS, 'loaded by Cursor: always');
      await editor.see('.monaco-list-row', 'always, 10 tokens');
      await editor.screenshot('loads');
    });

    await step('offers to initialize a project without memory', async () => {
      const empty = editor.project('empty');
      await editor.open(empty);
      await editor.command('Memory: Query');
      await editor.click(`${TOAST} .monaco-button`, 'Initialize');
      await fileHas(empty, MEMORY, /memls: tagged/);
    });

    await step('a message names the palette’s command, and no terminal’s', async () => {
      await editor.command('Memory: Copy Handoff Prompt');
      await editor.see(TOAST, 'Save one with “Memory: Save Checkpoint”');
    });
  }));

test('without a usable Java', { skip: process.env.MEMLS_VSIX && 'this build has its own' }, (t) =>
  session(t, { 'memls.java.home': '/no/java/here' }, (editor, _keys, step) =>
    step('says what to install', async () => {
      await editor.open(example(editor), MEMORY);
      await editor.see(TOAST, 'needs Java 17 or newer');
    }),
  ),
);
