// Drives the test rack (Shop.java) with an official client.
// Usage: node client.mjs 1.x|2.x-handshake|2.x-stateless URL|COMMAND...
import assert from 'node:assert/strict';

const [flavour, target, ...args] = process.argv.slice(2);
const v1 = flavour === '1.x';
const stateless = flavour === '2.x-stateless';
const modules = v1
  ? ['sdk/client/index.js', 'sdk/client/stdio.js', 'sdk/client/streamableHttp.js']
  : ['client', 'client/stdio'];
const sdk = Object.assign({}, ...(await Promise.all(modules.map((m) => import(`@modelcontextprotocol/${m}`)))));

const changed = Promise.withResolvers();
const client = new sdk.Client(
  { name: 'test', version: '1' },
  {
    ...(stateless ? { versionNegotiation: { mode: 'auto' } } : {}),
    listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged: changed.resolve } },
  },
);
const errors = [];
client.onerror = (error) => errors.push(String(error));
await client.connect(
  target.startsWith('http')
    ? new sdk.StreamableHTTPClientTransport(new URL(target))
    : new sdk.StdioClientTransport({ command: target, args }),
);

function call(name, args = {}, options = {}) {
  const params = { name, arguments: args };
  return v1 ? client.callTool(params, undefined, options) : client.callTool(params, options);
}
const text = async (name) => (await call(name)).content[0].text;
async function names() {
  const all = [];
  let cursor;
  do {
    const page = await client.listTools(cursor ? { cursor } : undefined);
    all.push(...page.tools.map((tool) => tool.name));
    cursor = page.nextCursor;
  } while (cursor);
  return all.filter((name) => name !== 'noisy');
}

const others = ['rename', 'slow_write', 'wait', 'whoami'];
assert.deepEqual(await names(), ['await_interrupted', 'await_started', 'lookup_order', ...others]);
assert.deepEqual((await call('lookup_order', { id: 'é 17' })).structuredContent, { status: 'é 17 shipped' });
assert.equal((await call('lookup_order')).isError, true);
await assert.rejects(call('no_such_tool'), { code: -32602 });

const abort = new AbortController();
const rejected = assert.rejects(call('slow_write', {}, { signal: abort.signal }));
assert.equal(await text('await_started'), 'true');
abort.abort();
await rejected;
assert.equal(await text('await_interrupted'), 'true');

await call('rename');
await changed.promise;
assert.deepEqual(await names(), ['await_interrupted', 'await_started', 'find_order', ...others]);
assert.equal((await call('find_order', { id: 'B' })).structuredContent.status, 'B shipped');

assert.deepEqual(errors, []);
const version = client.getNegotiatedProtocolVersion?.();
console.log(`passed on ${version === '2026-07-28' ? version : 'a handshake'}`);
await client.close();
