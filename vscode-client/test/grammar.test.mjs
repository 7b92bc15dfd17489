import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { markdownGrammar } from './code-server.mjs';

test('the grammar gives its scopes, and leaves ordinary Markdown alone', () => {
  const run = spawnSync(
    'npx',
    ['vscode-tmgrammar-test', '-g', markdownGrammar(), '../grammars/tests/*.test'],
    { encoding: 'utf8' },
  );
  assert.equal(run.status, 0, run.stdout);
  assert.match(run.stdout, /memory\.md\.test.*run successfuly/);
});
