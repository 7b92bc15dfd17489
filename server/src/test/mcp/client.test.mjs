// "memls mcp", as the official TypeScript client sees it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';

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

test('offers the audit as a prompt', async () => {
  const { prompts } = await client.listPrompts();
  const { messages } = await client.getPrompt({ name: prompts[0].name });
  assert.match(messages[0].content.text, /^# Audit the memory/);
});

test('offers thirteen tools, in few tokens', async () => {
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map((tool) => tool.name).sort(), [
    'add',
    'audit',
    'check',
    'checkpoint',
    'confirm',
    'context',
    'fix',
    'map',
    'query',
    'refs',
    'remove',
    'review',
    'update',
  ]);
  assert.ok(JSON.stringify(tools.map(({ annotations, ...seen }) => seen)).length < 5000);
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
  assert.match((await call('review')).reviews[0].diff, /\+PORT = 9090/);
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

test('the tools that say that they only read never write', async () => {
  const { tools } = await client.listTools();
  const reading = tools.filter((tool) => tool.annotations.readOnlyHint).map((tool) => tool.name);
  assert.deepEqual(reading.sort(), ['audit', 'check', 'context', 'query', 'refs', 'review']);
  const memory = join(root, '.ai/MEMORY.md');
  const twice = '- [kind:bug] [area:a] Fact.\n'.repeat(2);
  writeFileSync(memory, twice);
  const refused = await client.callTool({ name: 'check', arguments: { fix: true } });
  assert.match(refused.content[0].text, /Call the fix tool/);
  assert.match((await call('check', { fix: true, dryRun: true })).diff, /^-- \[kind:bug\]/m);
  assert.equal(readFileSync(memory, 'utf8'), twice);
  assert.equal((await call('fix')).fixed, 1);
  assert.equal(readFileSync(memory, 'utf8'), twice.slice(twice.length / 2));
});

test('the JSON of a result says all that its text does, once', async () => {
  const { text, ...context } = await call('context');
  assert.equal(JSON.stringify(context).match(/\] Fact\.|"Fact\./g).length, 1);
  assert.match((await call('query', { tags: ['area:nett'] })).remarks.join(), /area:net/);
});

test('every request before the handshake is answered, and no revision with batches is offered', () => {
  const _meta = { 'io.modelcontextprotocol/protocolVersion': '2026-07-28' };
  const hello = { protocolVersion: '2025-03-26', capabilities: {}, clientInfo: { name: 't', version: '1' } };
  const input = [
    { method: 'server/discover', params: { _meta } },
    { method: 'tools/list', params: { _meta } },
    { method: 'ping' },
    { method: 'initialize', params: hello },
  ].map((message, id) => JSON.stringify({ jsonrpc: '2.0', id, ...message }));
  const output = execFileSync(launcher, ['mcp'], { cwd: root, env, input: input.join('\n') });
  const [discover, list, ping, initialize] = output.toString().trim().split('\n').map(JSON.parse);
  assert.deepEqual([discover.error.code, list.error.code, ping.result], [-32601, -32600, {}]);
  assert.equal(initialize.result.protocolVersion, '2024-11-05');
});

test('missing tags are asked for as the tool takes them', async () => {
  const { content } = await client.callTool({ name: 'add', arguments: { text: 'Fact.' } });
  assert.match(content[0].text, /kind:decision and area:auth/);
  assert.doesNotMatch(content[0].text, /\[kind/);
});

test('an unknown method and wrong params get their own codes', async () => {
  await assert.rejects(client.request({ method: 'no/such' }, undefined), { code: -32601 });
  await assert.rejects(
    client.request({ method: 'tools/call', params: { name: 'query', arguments: 3 } }, undefined),
    (error) => error.code === -32602 && !/jackson|deserialize/i.test(error.message),
  );
});

test('a long reply is cut, in text and in JSON, and says by how much', async () => {
  const bullets = Array.from({ length: 500 }, (_, n) => `- [kind:bgu] [area:a] Fact ${n}.\n`);
  writeFileSync(join(root, '.ai/MEMORY.md'), bullets.join(''));
  const { text, ...json } = await call('check', { paths: ['.ai/MEMORY.md'] });
  assert.ok(text.length <= 8000 && JSON.stringify(json).length <= 8000);
  assert.match(text, /\d+ lines left out/);
  assert.equal(json.diagnostics.length + json.leftOut.diagnostics, 500);
});

test("started in the home folder, it serves the client's root, and with none starts no store", async () => {
  const home = join(scratch, 'home');
  const work = join(scratch, 'my work');
  const fact = { text: 'Fact.', tags: ['kind:bug', 'area:a'] };
  for (const roots of [[], [{ uri: pathToFileURL(work).href }]]) {
    const other = new Client({ name: 'test', version: '1' }, { capabilities: { roots: {} } });
    other.setRequestHandler(ListRootsRequestSchema, () => ({ roots }));
    mkdirSync(home, { recursive: true });
    mkdirSync(work, { recursive: true });
    await other.connect(
      new StdioClientTransport({ command: launcher, args: ['mcp'], cwd: home, env: { ...env, HOME: home } }),
    );
    const result = await other.callTool({ name: 'add', arguments: fact });
    await other.close();
    assert.equal(result.isError, roots.length === 0);
    assert.equal(existsSync(join(work, '.ai/MEMORY.md')), roots.length > 0);
    assert.equal(existsSync(join(home, '.ai')), false);
  }
});
