// Usage: node judge.cjs DOCUMENT < requests.json
// Prints an array with Prism's complaints about each request. It opens no socket.
const { readFileSync } = require('node:fs');
const querystring = require('node:querystring');
const { getHttpOperationsFromSpec } = require('@stoplight/prism-http');
const route = require('@stoplight/prism-http/dist/router').default;
const { validateInput, validateSecurity } = require('@stoplight/prism-http/dist/validator');

function complaints(resources, { method, target, headers, body }) {
  const url = new URL(target, 'http://localhost');
  const isJson = /^[^;]*json/.test(headers['content-type'] ?? '');
  const element = {
    method: method.toLowerCase(),
    url: { path: url.pathname, query: querystring.parse(url.search.slice(1)) },
    headers,
    body: body === '' ? undefined : isJson ? JSON.parse(body) : body,
  };
  const routed = route({ resources, input: element });
  if (routed.left) {
    return [routed.left.message];
  }
  return [validateInput, validateSecurity]
    .flatMap((validate) => validate({ element, resource: routed.right }).left ?? [])
    .map(({ path = [], message }) => `${path.join('.')}: ${message}`);
}

function verdict(resources, request) {
  try {
    return complaints(resources, request);
  } catch (error) {
    return [`Prism threw ${error}`];
  }
}

getHttpOperationsFromSpec(process.argv[2]).then((resources) => {
  const requests = JSON.parse(readFileSync(0, 'utf8'));
  console.log(JSON.stringify(requests.map((request) => verdict(resources, request))));
});
