// Installs the npm packages of dist/ outside the checkout, and uses them with no Java on the PATH.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after, before, test } from 'node:test';
import { CHECKOUT, PLATFORM, run } from './stage.mjs';

const windows = process.platform === 'win32';
const scratch = mkdtempSync(join(tmpdir(), 'memls npm '));
const project = join(scratch, 'project');
const installed = join(scratch, 'node_modules', `memls-${PLATFORM}`);

/** The PATH, with links to all but Java in place of each folder that has it. */
function pathWithoutJava() {
  return (process.env.PATH ?? '').split(delimiter).flatMap((folder, index) => {
    if (!existsSync(join(folder, windows ? 'java.exe' : 'java'))) {
      return [folder];
    }
    const copy = join(scratch, `path-${index}`);
    mkdirSync(copy);
    for (const name of readdirSync(folder).filter((program) => !windows && program !== 'java')) {
      symlinkSync(join(folder, name), join(copy, name));
    }
    return [copy];
  });
}

const env = {
  SystemRoot: process.env.SystemRoot,
  PATH: pathWithoutJava().join(delimiter),
  HOME: join(scratch, 'home'),
  XDG_CACHE_HOME: join(scratch, 'cache'),
};

/** @param {string[]} args */
function memls(args, input = '') {
  const command = [join(scratch, 'node_modules/memls/memls.cjs'), ...args];
  return spawnSync(process.execPath, command, { cwd: project, env, input, encoding: 'utf8' });
}

/** @param {Record<string, string>} files */
function commit(files) {
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(project, name), text);
  }
  const who = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  execFileSync('git', ['add', '.'], { cwd: project });
  execFileSync('git', [...who, 'commit', '-qm', 'Change'], { cwd: project });
}

before(() => {
  const dist = join(CHECKOUT, 'dist');
  const tarballs = readdirSync(dist).filter((name) => name.endsWith('.tgz'));
  for (const name of tarballs) {
    writeFileSync(join(scratch, name), readFileSync(join(dist, name)));
  }
  writeFileSync(join(scratch, 'package.json'), '{}');
  const flags = ['--offline', '--ignore-scripts', '--no-audit', '--silent'];
  run('npm', ['install', ...flags, ...tarballs.map((name) => `./${name}`)], scratch);
  execFileSync('git', ['init', '-q', project]);
  commit({
    'sync.py': 'def pull_changes():\n    return 1\n\ndef open_store():\n    return 2\n',
    'CLAUDE.md':
      '- `pull_changes` syncs with the server.\n- `open_store` takes the lock, in `sync.py#open_store`.\n',
  });
  commit({ 'sync.py': 'def fetch_changes():\n    return 1\n\ndef open_store():\n    return 2\n' });
});

after(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 20 }));

test('check finds stale prose, and loads its parsers', () => {
  const { stdout, stderr, status } = memls(['check', '--strict']);
  assert.match(stdout, /CLAUDE\.md:1:\d+: warning stale-name: .*`fetch_changes`/);
  assert.doesNotMatch(stderr, /does not load/);
  assert.equal(status, 1);
});

test('query loads the model', () => {
  const { stdout } = memls(['query', 'how is data synchronised & 100% shared?', '--mode', 'meaning']);
  assert.match(stdout, /^CLAUDE\.md:1: /);
});

test('lsp and mcp answer', () => {
  const framed = [
    { id: 1, method: 'initialize', params: { capabilities: {} } },
    { id: 2, method: 'shutdown' },
    { method: 'exit' },
  ]
    .map((message) => JSON.stringify({ jsonrpc: '2.0', ...message }))
    .map((json) => `Content-Length: ${json.length}\r\n\r\n${json}`);
  assert.match(memls(['lsp'], framed.join('')).stdout, /"name":"memls"/);

  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 't', version: '1' } };
  const hello = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params });
  assert.equal(JSON.parse(memls(['mcp'], `${hello}\n`).stdout).result.serverInfo.name, 'memls');
});

test('the hook that setup writes finds a memls that is not on the PATH', () => {
  assert.equal(memls(['setup']).status, 0);
  commit({ 'MEMORY.md': '- The store is opened once, in `sync.py#open_store`.\n' });
  const { hooks } = JSON.parse(readFileSync(join(project, '.claude/settings.json'), 'utf8'));
  const input = JSON.stringify({
    hook_event_name: 'PostToolUse',
    session_id: 's',
    cwd: project,
    tool_name: 'Read',
    tool_input: { file_path: join(project, 'sync.py') },
  });
  const reply = execFileSync('sh', ['-c', hooks.PostToolUse[0].hooks[0].command], {
    cwd: project,
    env,
    input,
  });
  assert.match(JSON.parse(reply.toString()).hookSpecificOutput.additionalContext, /opened once/);
});

test('every library has its notice', () => {
  const listed = readFileSync(join(installed, 'notices/README.md'), 'utf8');
  const libraries = readdirSync(join(installed, 'lib'))
    .filter((name) => name.endsWith('.jar') && !name.startsWith('memls'))
    .map((name) => name.replace(/-\d.*/, ''));
  assert.deepEqual(
    libraries.filter((name) => !listed.includes(`\`${name}\``)),
    [],
  );
  assert.ok(readdirSync(join(installed, 'notices')).some((name) => name.startsWith('onnxruntime')));
  assert.ok(existsSync(join(installed, 'runtime/legal/java.base')));
});
