// Evaluated in each fresh context before a script arrives. Yields the function that runs it.
// A script can tamper with all that is used here, but can only spoil its own result by doing so:
// nothing leaves the context except text, which the host parses again.
(bigIntMark) => {
  'use strict';
  const { parse, stringify } = JSON;

  // Both exist for threads, which scripts lack, and shared memory lies outside the heap limit.
  delete globalThis.SharedArrayBuffer;
  delete globalThis.Atomics;

  // The built-in console would print every object as [object Object].
  const show = (value) => {
    if (typeof value !== 'object' || value instanceof Error || value instanceof RegExp) {
      return String(value);
    }
    try {
      return stringify(value, (key, member) => {
        if (member instanceof Map || member instanceof Set) return [...member];
        if (member?.[Symbol.toStringTag] === 'URLSearchParams') return [...member];
        return typeof member === 'bigint' ? `${member}n` : member;
      });
    } catch {
      return Object.prototype.toString.call(value);
    }
  };
  const { log } = console;
  const print = (first = '', ...rest) => {
    const fill = (mark) => (rest.length > 0 ? show(rest.shift()) : mark);
    const head = typeof first === 'string' ? first.replace(/%[sdifoO]/g, fill) : show(first);
    log([head, ...rest.map(show)].join(' '));
  };
  console.log = console.info = console.debug = console.dir = console.warn = console.error =
    console.table = console.trace = (...values) =>
      values.length > 1 ? print(...values) : log(values.map(show).join(''));

  const reviveBigInt = (key, value) =>
    typeof value === 'string' && value.startsWith(bigIntMark)
      ? BigInt(value.slice(bigIntMark.length))
      : value;

  // JSON.stringify alone would quietly turn these into null or {}.
  const keepMeaning = (key, value) => {
    let lost;
    if (typeof value === 'object') {
      if (value instanceof Error) return String(value);
      const kind = value instanceof RegExp ? 'RegExp' : value?.[Symbol.toStringTag];
      if (kind === undefined) return value;
      if (value instanceof Promise) lost = 'a Promise that was not awaited';
      else if (value instanceof Map) lost = 'a Map';
      else if (value instanceof Set) lost = 'a Set';
      else if (value instanceof ArrayBuffer) lost = 'an ArrayBuffer';
      else if (['URLSearchParams', 'RegExp', 'DataView'].includes(kind)) lost = `a ${kind}`;
      else if (typeof value.next === 'function') lost = 'an iterator';
    } else if (typeof value === 'number') {
      if (value - value !== 0) lost = `${value}`;
    } else if (typeof value === 'bigint') {
      return bigIntMark + value;
    }
    if (lost === undefined) return value;
    const where = key === '' ? 'the result' : `"${key}" in the result`;
    throw new TypeError(`${where} is ${lost}, which JSON cannot hold`);
  };

  // A call only leaves a request. The host collects those, and later hands in each answer.
  const offerTools = (outcome) => {
    const waiting = new Map();
    let requests = '';
    let lastId = 0;
    const send = (name, argumentText) => {
      const id = ++lastId;
      requests += `${requests && ','}[${id},${stringify(name)},${argumentText}]`;
      const error = new Error(); // Made here, so that its stack has the line of the call.
      return new Promise((resolve, reject) => waiting.set(id, { name, error, resolve, reject }));
    };
    const textOf = (args) => stringify(args ?? {}, keepMeaning);
    const tool = (name) => {
      const call = async (args) => (await send(name, textOf(args))).value;
      call.pages = async function* (args) {
        for (let next = textOf(args); next !== undefined; ) {
          const page = await send(name, next);
          yield page.value;
          if (page.incomplete) throw new Error(`${name} has more results, which cannot be fetched`);
          next = page.nextPage;
        }
      };
      return call;
    };
    globalThis.tools = new Proxy({}, {
      get: (none, name) => (typeof name === 'string' && name !== 'then' ? tool(name) : undefined),
    });
    outcome.takeCalls = () => {
      const taken = `[${requests}]`;
      requests = '';
      return waiting.size > 0 ? taken : null;
    };
    outcome.answer = (headText, valueText, hasMarks) => {
      const head = parse(headText);
      const { name, error, resolve, reject } = waiting.get(head.id);
      waiting.delete(head.id);
      const value = parse(valueText, hasMarks ? reviveBigInt : undefined);
      if (head.verdict === 'OK') return resolve({ ...head, value });
      error.message = `${name}: ${head.verdict}: ${value}`;
      error.verdict = head.verdict;
      reject(error);
    };
  };

  return (script, argumentText, hasMarks, withTools) => {
    const outcome = { __proto__: null };
    if (withTools) offerTools(outcome);
    (async () => {
      try {
        const args = parse(argumentText, hasMarks ? reviveBigInt : undefined);
        outcome.json = stringify(await script(args, args)(args), keepMeaning) ?? 'null';
      } catch (thrown) {
        outcome.error = 'the script threw a value that cannot be shown';
        outcome.error = `${show(thrown)}`;
        if (thrown instanceof Error) outcome.stack = `${thrown.stack}`;
      }
    })().catch(() => {}); // Showing what was thrown can throw too.
    return outcome;
  };
}
