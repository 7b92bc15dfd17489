// What the tests in real VS Code share.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Editor } from './code-server.mjs';

export const MEMORY = '.ai/MEMORY.md';
export const LENS = '.codelens-decoration a';
export const TOAST = '.notification-toast';
export const ROW = '.quick-input-list .monaco-list-row';

export async function fileHas(root, path, pattern) {
  const text = () => (existsSync(join(root, path)) ? readFileSync(join(root, path), 'utf8') : '');
  for (let tries = 0; tries < 600 && !pattern.test(text()); tries++) {
    await pause(100);
  }
  assert.match(text(), pattern);
}

/** Runs steps in order in one editor. After a step fails, the rest would only wait in vain. */
export async function session(t, settings, steps) {
  const editor = new Editor();
  t.after(() => editor.stop());
  await editor.start(settings);
  let failed = false;
  await steps(editor, editor.page.keyboard, (name, body) =>
    t.test(name, { skip: failed }, () =>
      body().catch(async (fault) => {
        failed = true;
        await editor.screenshot('failure');
        throw fault;
      }),
    ),
  );
}
