// An official client that is given only the endpoint, and finds out from its 401 how to sign in.
// Usage: node sign-in.mjs 1.x|2.x-stateless URL
import assert from 'node:assert/strict';

const [flavour, endpoint] = process.argv.slice(2);
const v1 = flavour === '1.x';
const modules = v1 ? ['sdk/client/index.js', 'sdk/client/auth.js', 'sdk/client/streamableHttp.js'] : ['client'];
const sdk = Object.assign({}, ...(await Promise.all(modules.map((m) => import(`@modelcontextprotocol/${m}`)))));

const redirectUrl = 'http://127.0.0.1/callback';
const kept = {};
const authProvider = {
  redirectUrl,
  clientMetadata: { redirect_uris: [redirectUrl], token_endpoint_auth_method: 'none', application_type: 'native' },
  clientInformation: () => kept.client,
  saveClientInformation: (client) => void (kept.client = client),
  tokens: () => kept.tokens,
  saveTokens: (tokens) => void (kept.tokens = tokens),
  codeVerifier: () => kept.verifier,
  saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
  redirectToAuthorization: (link) => void (kept.link = link),
};

async function browse(link) {
  const cookies = new Map([['user', 'ann']]);
  let at = link;
  for (let hops = 0; hops < 6 && at.origin === link.origin; hops++) {
    const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
    const page = await fetch(at, { redirect: 'manual', headers: { cookie } });
    for (const set of page.headers.getSetCookie()) cookies.set(...set.split(';')[0].split('='));
    assert.ok(page.headers.has('location'), await page.text());
    at = new URL(page.headers.get('location'), at);
  }
  return at.searchParams;
}

const newClient = () => new sdk.Client({ name: 'test', version: '1' }, v1 ? {} : { versionNegotiation: { mode: 'auto' } });
const newTransport = () => new sdk.StreamableHTTPClientTransport(new URL(endpoint), { authProvider });

const first = newTransport();
await assert.rejects(newClient().connect(first), (error) => assert.ok(kept.link, error) ?? true);
assert.match(kept.link.searchParams.get('scope'), /toolset:support/);
const answer = await browse(kept.link);
assert.ok(answer.has('code'), String(answer));
await first.finishAuth(v1 ? answer.get('code') : answer);

const client = newClient();
await client.connect(newTransport());
console.log((await client.callTool({ name: 'whoami', arguments: {} })).content[0].text);
await client.close();
