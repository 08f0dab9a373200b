// Plays the user of an official client, against ElicitationDesk.java.
// Usage: node elicit.mjs 1.x|2.x-handshake|2.x-stateless URL|COMMAND...
import assert from 'node:assert/strict';

const [flavour, target, ...args] = process.argv.slice(2);
const v1 = flavour === '1.x';
const http = target.startsWith('http');
const modules = v1
  ? ['sdk/client/index.js', 'sdk/client/stdio.js', 'sdk/client/streamableHttp.js', 'sdk/types.js']
  : ['client', 'client/stdio'];
const sdk = Object.assign({}, ...(await Promise.all(modules.map((m) => import(`@modelcontextprotocol/${m}`)))));

const client = new sdk.Client(
  { name: 'test', version: '1' },
  {
    capabilities: { elicitation: { form: {}, url: {} } },
    ...(flavour === '2.x-stateless' ? { versionNegotiation: { mode: 'auto' } } : {}),
  },
);
let user;
let questions;
client.setRequestHandler(v1 ? sdk.ElicitRequestSchema : 'elicitation/create', ({ params }) => {
  questions.push(params);
  return user();
});
const errors = [];
client.onerror = (error) => errors.push(String(error));
await client.connect(
  http ? new sdk.StreamableHTTPClientTransport(new URL(target)) : new sdk.StdioClientTransport({ command: target, args }),
);

const plain = (name, args = {}) => client.callTool({ name, arguments: args });
const approve = () => ({ action: 'accept', content: { approve: true } });
const decline = () => ({ action: 'decline' });
const cancel = () => ({ action: 'cancel' });
const open = () => ({ action: 'accept' });
const signIn = async () => (await plain('sign_in'), open());

// Makes a call that must ask exactly once, and checks what the model reads and which tools ran.
async function check(name, args, answer, isError, told, runs) {
  user = answer;
  questions = [];
  const result = await plain(name, args);
  assert.match(result.content.map((part) => part.text).join('\n'), told);
  assert.equal(result.isError, isError);
  assert.equal(questions.length, 1);
  assert.equal((await plain('take_runs')).content[0].text, `[${runs}]`);
  return questions[0];
}

const asked = await check('refund', { text: 'A' }, approve, false, /^refund done$/, 'refund:A');
assert.match(asked.message, /refund[^]*"text": "A"/);
await check('refund', { text: 'A' }, decline, true, /denied/, '');
await check('refund', { text: 'A' }, cancel, true, /needs a person's approval/, '');
await check('refund', { text: 'A' }, approve, false, /^refund done$/, 'refund:A');

assert.equal((await check('calendar', {}, signIn, false, /^calendar done$/, 'calendar:')).url, 'https://id.example/start');
await check('calendar', {}, decline, true, /Sign in at[^]*did not open/, '');
await check('calendar', {}, open, true, /^Sign in at/, '');

if (http) {
  await check('settle', { text: 'S' }, approve, true, /note.*first[^]*approved[^]*refund done/, 'note:first refund:S');
  await check('settle', { text: 'T' }, decline, true, /note.*first[^]*user has denied/, 'note:first');
  await plain('set_mode', { text: 'CODE' });
  const code = "await tools.note({text: 'x'}); await tools.refund({text: 'C'});";
  await check('run_code', { code }, approve, true, /Writes made[^]*refund done[^]*not run again/, 'note:x refund:C');
  await check('run_code', { code: 'return await tools.calendar({});' }, signIn, false, /calendar done/, 'calendar:');
  const writes = "await tools.note({text: 'y'}); await tools.calendar({});";
  await check('run_code', { code: writes }, signIn, true, /Writes made[^]*not run again/, 'note:y');
}

await plain('set_mode', { text: 'SEARCH' });
const through = { name: 'refund', arguments: { text: 'B' } };
await check('call_write_tool', through, decline, true, /denied/, '');
await check('call_write_tool', through, approve, false, /^refund done$/, 'refund:B');

assert.deepEqual(errors, []);
const version = client.getNegotiatedProtocolVersion?.();
console.log(`passed on ${version === '2026-07-28' ? version : 'a handshake'}`);
await client.close();
