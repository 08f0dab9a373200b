// Lists and calls with the TypeScript SDK 1.10, whose newest revision is 2024-11-05.
// Usage: node old-client.mjs COMMAND...
import { Client } from 'sdk-1.10/client/index.js';
import { StdioClientTransport } from 'sdk-1.10/client/stdio.js';

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: 'test', version: '1' });
await client.connect(new StdioClientTransport({ command, args }));
const { tools } = await client.listTools();
const result = await client.callTool({ name: 'lookup_order', arguments: { id: 'A-17' } });
console.log(`${tools.length} tools, ${result.content[0].text}`);
await client.close();
