// What the tests in real VS Code share.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Editor, PATIENCE_MS } from './code-server.mjs';

export const MEMORY = '.ai/MEMORY.md';
export const LENS = '.codelens-decoration a';
export const TOAST = '.notification-toast';
export const ROW = '.quick-input-list .monaco-list-row';
export const TITLE = '.quick-input-title';
export const BUTTON = `${TOAST} .monaco-button`;
export const STATUS = '.statusbar-item';
export const TREE = '.sidebar .monaco-list-row';
export const CHOSEN = `${TREE}.selected`;

export function writeFiles(root, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

export function commit(root, message) {
  execFileSync('git', ['add', '-A'], { cwd: root });
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  execFileSync('git', [...author, 'commit', '-qm', message], { cwd: root });
}

export function memls(root, ...args) {
  return execFileSync(resolve('../memls'), args, { cwd: root, encoding: 'utf8' });
}

export async function fileHas(root, path, pattern) {
  const text = () => (existsSync(join(root, path)) ? readFileSync(join(root, path), 'utf8') : '');
  for (let tries = 0; tries < PATIENCE_MS / 100 && !pattern.test(text()); tries++) {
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
        await editor.screenshot(`failure-${t.name}`);
        throw fault;
      }),
    ),
  );
}
