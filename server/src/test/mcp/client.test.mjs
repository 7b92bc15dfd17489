// "memls mcp", as the official TypeScript client sees it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const launcher = fileURLToPath(new URL('../../../../memls', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'memls-mcp-'));
const root = join(scratch, 'project');
const env = { ...process.env, XDG_CACHE_HOME: scratch, XDG_CONFIG_HOME: scratch, MEMLS_HOME: scratch };
const client = new Client({ name: 'test', version: '1' });

async function call(name, options = {}) {
  const result = await client.callTool({ name, arguments: options });
  assert.equal(result.isError, false, JSON.stringify(result));
  return { text: result.content[0].text, ...result.structuredContent };
}

before(async () => {
  mkdirSync(root);
  writeFileSync(join(root, 'port.py'), 'PORT = 8080\n');
  execFileSync('git', ['init', '-q'], { cwd: root });
  await client.connect(new StdioClientTransport({ command: launcher, args: ['mcp'], cwd: root, env }));
});

after(async () => {
  await client.close();
  rmSync(scratch, { recursive: true });
});

test('offers ten tools, with every option described', async () => {
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map((tool) => tool.name).sort(), [
    'add',
    'check',
    'checkpoint',
    'confirm',
    'context',
    'map',
    'query',
    'refs',
    'remove',
    'update',
  ]);
  assert.ok(
    tools.flatMap((tool) => Object.values(tool.inputSchema.properties)).every((option) => option.description),
  );
});

test('a line that is no message is answered, and the server goes on until its input ends', () => {
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 't', version: '1' } };
  const initialize = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params });
  const lines = ['', 'not json', '{"foo":1}', '[]', `${initialize}\r`];
  const output = execFileSync(launcher, ['mcp'], {
    cwd: root,
    env,
    input: lines.join('\n'),
    timeout: 60_000,
  });
  const answers = output.toString().trim().split('\n').map(JSON.parse);
  assert.deepEqual(
    answers.map((answer) => answer.error?.code ?? answer.id),
    [-32700, -32600, -32600, 1],
  );
});

test('an agent remembers, recalls, sees drift, confirms and retires', async () => {
  await call('add', {
    text: 'Default port is 8080 in the café.',
    tags: ['kind:config', 'area:net'],
    evidence: ['port.py:1'],
    id: 'port',
  });
  assert.match((await call('query', { text: 'fallback port' })).text, /MEMORY.md:\d+: .*8080 in the café/);
  writeFileSync(join(root, 'port.py'), 'PORT = 9090\n');
  assert.equal((await call('check')).diagnostics[0].rule, 'evidence-changed');
  assert.match((await call('context', { text: 'port' })).text, /\(evidence changed\)/);
  await call('update', { entry: 'port', text: 'Default port is 9090.' });
  await call('confirm', { entry: 'port' });
  assert.equal((await call('refs', { file: 'port.py:1' })).anchors[0].status, 'current');
  await call('remove', { entry: 'port' });
  assert.deepEqual((await call('query')).entries, []);
});

test('saves a checkpoint and stamps the map', async () => {
  await call('checkpoint', { goal: 'Ship', next: ['Test'] });
  assert.match(readFileSync(join(root, 'CHECKPOINT.md'), 'utf8'), /goal: "Ship"/);
  await call('add', { text: 'One file.', tags: ['kind:component', 'area:net'], target: 'repo-map' });
  assert.equal((await call('map')).status, 'STALE');
  assert.equal((await call('map', { action: 'stamp' })).status, 'CURRENT');
});

test('a refusal is a result that says why', async () => {
  const result = await client.callTool({
    name: 'add',
    arguments: { text: 'Fact.', tags: ['kind:bgu', 'area:a'] },
  });
  assert.equal(result.isError, true);
  assert.match(result.content[0].text, /Did you mean "bug"/);
});

test('answers what it was asked, then ends with its input', () => {
  const hello = {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'pipe', version: '1' },
  };
  const input = [
    { id: 1, method: 'initialize', params: hello },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/call', params: { name: 'query', arguments: { text: 'file' } } },
  ]
    .map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
    .join('');
  const lines = execFileSync(launcher, ['mcp'], { cwd: root, env, input, encoding: 'utf8' })
    .trim()
    .split('\n');
  assert.deepEqual(
    lines.map((line) => JSON.parse(line).id),
    [1, 2],
  );
});
