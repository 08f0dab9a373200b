// Lists a server's tools with the official client, and prints each rule that one of them breaks.
// The rules are those of VS Code's toolSchemaNormalizer.ts, and of Anthropic's API for input_schema.
// Usage: node listing.mjs URL
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import Draft7 from 'ajv';
import Draft2020 from 'ajv/dist/2020.js';

const draft7 = new Draft7().getSchema('http://json-schema.org/draft-07/schema');
const lenient = { strict: false, validateFormats: false, code: { optimize: false } };
const draft2020 = new Draft2020(lenient);

function* subschemas(schema) {
  if (typeof schema !== 'object') return;
  yield schema;
  const children = [
    ...['properties', 'patternProperties', '$defs'].flatMap((map) => Object.values(schema[map] ?? {})),
    ...['items', 'prefixItems', 'additionalProperties', 'contains', 'not', 'if', 'then', 'else', 'anyOf', 'allOf', 'oneOf']
      .flatMap((keyword) => schema[keyword] ?? []),
  ];
  for (const child of children) yield* subschemas(child);
}

const rules = {
  'a safe name': (tool) => /^[a-zA-Z0-9_-]{1,64}$/.test(tool.name),
  'an object with properties': ({ inputSchema }) => inputSchema.type === 'object' && inputSchema.properties,
  'valid draft 7': ({ inputSchema }) => draft7(inputSchema),
  'valid draft 2020-12': ({ inputSchema }) => draft2020.validateSchema(inputSchema),
  'no composition at the root': ({ inputSchema }) =>
    ['oneOf', 'anyOf', 'allOf', 'not', 'if', 'then', 'else'].every((keyword) => !(keyword in inputSchema)),
  'safe names of parameters': ({ inputSchema }) =>
    Object.keys(inputSchema.properties ?? {}).every((name) => /^[a-zA-Z0-9_.-]{1,64}$/.test(name)),
  'items in every array': ({ inputSchema }) => [...subschemas(inputSchema)].every((s) => s.type !== 'array' || s.items),
  'no dangling reference': ({ inputSchema }) =>
    [...subschemas(inputSchema)].every((s) => !s.$ref || inputSchema.$defs?.[s.$ref.replace('#/$defs/', '')]),
};

const client = new Client({ name: 'test', version: '1' });
await client.connect(new StreamableHTTPClientTransport(new URL(process.argv[2])));
const { tools } = await client.listTools();
for (const tool of tools) {
  for (const [rule, holds] of Object.entries(rules)) {
    if (!holds(tool)) console.log(`${tool.name} lacks ${rule}`);
  }
}
console.log(`${tools.length} tools`);
await client.close();
