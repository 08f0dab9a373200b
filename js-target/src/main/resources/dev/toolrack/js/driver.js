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
      if (value instanceof Promise) lost = 'a Promise that was not awaited';
      else if (value instanceof Map) lost = 'a Map';
      else if (value instanceof Set) lost = 'a Set';
    } else if (typeof value === 'number') {
      if (value - value !== 0) lost = `${value}`;
    } else if (typeof value === 'bigint') {
      return bigIntMark + value;
    }
    if (lost === undefined) return value;
    const where = key === '' ? 'the result' : `"${key}" in the result`;
    throw new TypeError(`${where} is ${lost}, which JSON cannot hold`);
  };

  return (script, argumentText, hasMarks) => {
    const outcome = { __proto__: null };
    (async () => {
      try {
        const args = parse(argumentText, hasMarks ? reviveBigInt : undefined);
        outcome.json = stringify(await script(args, args)(args), keepMeaning) ?? 'null';
      } catch (thrown) {
        outcome.error = 'the script threw a value that cannot be shown';
        outcome.error = `${show(thrown)}`;
        if (thrown instanceof Error) outcome.stack = `${thrown.stack}`;
      }
    })();
    return outcome;
  };
}
