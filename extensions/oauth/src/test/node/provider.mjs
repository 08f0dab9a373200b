// A real provider on loopback, with an API that takes its tokens. It prints its URL, and ends with its input.
// Whoever the cookie "user" names is signed in, and consents to everything.
import { createServer } from 'node:http';
import Provider from 'oidc-provider';

const server = createServer();
await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
const issuer = `http://127.0.0.1:${server.address().port}`;
const settings = { life: 3600, down: false, refusing: false };
const seen = { requests: 0, grants: [], tokens: [] };

const provider = new Provider(issuer, {
  clients: [
    {
      client_id: 'rack',
      client_secret: 'Zq8v+N2xw/Lk4T:9bRc7 Hm3Yd',
      application_type: 'native',
      grant_types: ['authorization_code', 'refresh_token', 'client_credentials'],
      redirect_uris: ['http://127.0.0.1/callback', 'http://127.0.0.1/oauth/callback'],
    },
    {
      client_id: 'browser',
      token_endpoint_auth_method: 'none',
      application_type: 'native',
      redirect_uris: ['http://127.0.0.1/oauth/login'],
    },
  ],
  scopes: ['openid', 'offline_access', 'orders', 'toolset:support'],
  features: {
    clientCredentials: { enabled: true },
    devInteractions: { enabled: false },
    registration: { enabled: true },
    resourceIndicators: {
      getResourceServerInfo: (context, audience) => ({ audience, scope: 'toolset:support', accessTokenFormat: 'jwt' }),
    },
  },
  pkce: { required: () => true },
  rotateRefreshToken: true,
  clockTolerance: 0,
  cookies: { keys: ['for tests'] },
  ttl: { AccessToken: () => settings.life, ClientCredentials: () => settings.life },
  findAccount: (context, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
  fetch: () => Promise.reject(new Error('this provider asks nothing of anyone')),
});
provider.on('grant.success', ({ oidc, body }) => {
  seen.grants.push(oidc.params.grant_type);
  seen.tokens.push(...[body.access_token, body.refresh_token].filter(Boolean));
});

const find = async (token) => (await provider.AccessToken.find(token)) ?? provider.ClientCredentials.find(token);

async function signIn(request, response) {
  const { params } = await provider.interactionDetails(request, response);
  const accountId = /(?:^|; ?)user="?(\w+)/.exec(request.headers.cookie)[1];
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  if (params.resource) grant.addResourceScope(params.resource, params.scope);
  await provider.interactionFinished(request, response, { login: { accountId }, consent: { grantId: await grant.save() } });
}

const routes = {
  async '/api/me'(request) {
    const sent = request.headers.authorization?.replace('Bearer ', '') ?? '';
    const token = !settings.refusing && (await find(sent));
    return token ? { user: token.accountId ?? token.clientId, echo: sent } : 401;
  },
  '/test/seen': () => seen,
  '/test/set': (request, query) => Object.assign(settings, JSON.parse(query.get('settings'))),
  async '/test/revoke-access'() {
    for (const token of seen.tokens) await (await find(token))?.destroy();
    return {};
  },
  async '/test/revoke-refresh'() {
    for (const token of seen.tokens) await (await provider.RefreshToken.find(token))?.destroy();
    return {};
  },
};

const protocol = provider.callback();
server.on('request', async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, issuer);
  if (pathname === '/token') seen.requests++;
  if (pathname === '/token' && settings.down) return response.writeHead(503).end(settings.down === true ? 'down' : settings.down);
  if (pathname.startsWith('/interaction/')) return signIn(request, response);
  if (!routes[pathname]) return protocol(request, response);
  const answer = await routes[pathname](request, searchParams);
  response.writeHead(answer === 401 ? 401 : 200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
});
console.log(`listening ${issuer}`);
process.stdin.on('end', () => process.exit()).resume();
