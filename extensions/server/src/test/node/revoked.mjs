// Calls a tool that revokes its caller's key, with each official client, and prints the error's code.
// Usage: node revoked.mjs URL KEY KEY KEY
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as Transport1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

const [url, ...keys] = process.argv.slice(2);
const info = { name: 'test', version: '1' };
const clients = [
  [new Client1(info), Transport1],
  [new Client(info), StreamableHTTPClientTransport],
  [new Client(info, { versionNegotiation: { mode: 'auto' } }), StreamableHTTPClientTransport],
];
for (const [client, Transport] of clients) {
  await client.connect(new Transport(new URL(url), { requestInit: { headers: { 'X-API-Key': keys.shift() } } }));
  const outcome = await client.callTool({ name: 'lose_key', arguments: {} }).catch((error) => error);
  console.log(String(outcome.code ?? outcome));
  await client.close();
}
