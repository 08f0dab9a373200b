// Declares the globals that browsers and Node share, for a script that could reach them.
// TextEncoder and TextDecoder are GraalJS's own. A name added here belongs in WebGlobals.MENTION too.
(jdk, coreJsLoader, coreJsModule) => {
  'use strict';
  let loadFromCoreJs;
  const fromCoreJs = (name) => (loadFromCoreJs ??= coreJsLoader()(coreJsModule))(name);
  const domError = (message, name) => new (fromCoreJs('DOMException'))(message, name);

  const base64 = (name, convert, complaint) => function (data) {
    if (arguments.length === 0) throw new TypeError(`${name} needs an argument`);
    const converted = jdk[convert](`${data}`);
    if (typeof converted !== 'string') throw domError(complaint, 'InvalidCharacterError');
    return converted;
  };

  const makeCrypto = () => {
    const digestBytes = new Map([['SHA-1', 20], ['SHA-256', 32], ['SHA-384', 48], ['SHA-512', 64]]);
    const bytesOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    const subtle = {
      async digest(algorithm, data) {
        const name = Object(algorithm) === algorithm ? algorithm.name : `${algorithm}`;
        if (name === undefined) throw new TypeError('The algorithm of digest has no name');
        if (!ArrayBuffer.isView(data) && !(data instanceof ArrayBuffer)) {
          throw new TypeError('digest needs bytes, such as new TextEncoder().encode(text)');
        }
        const standardName = `${name}`.toUpperCase();
        if (!digestBytes.has(standardName)) {
          const known = [...digestBytes.keys()].join(', ');
          throw domError(`Unrecognized algorithm name. Use one of ${known}`, 'NotSupportedError');
        }
        const input = ArrayBuffer.isView(data) ? bytesOf(data).slice().buffer : data.slice(0);
        return jdk.digest(standardName, input, new ArrayBuffer(digestBytes.get(standardName)));
      },
    };
    return {
      subtle,
      randomUUID: () => jdk.randomUuid(),
      getRandomValues(array) {
        if (arguments.length === 0) throw new TypeError('getRandomValues needs an argument');
        if (!ArrayBuffer.isView(array) || !/int/i.test(array[Symbol.toStringTag])) {
          throw domError('getRandomValues needs a typed array of integers', 'TypeMismatchError');
        }
        if (array.byteLength > 65536) {
          throw domError('getRandomValues fills at most 65,536 bytes', 'QuotaExceededError');
        }
        bytesOf(array).set(new Uint8Array(jdk.fillRandomly(new ArrayBuffer(array.byteLength))));
        return array;
      },
    };
  };

  const queueMicrotask = (callback) => {
    if (typeof callback !== 'function') throw new TypeError('queueMicrotask needs a function');
    Promise.resolve().then(() => void callback());
  };

  // Reading or assigning a name makes it an ordinary property, so a script can have its own.
  const declare = (name, make) => {
    const settle = (target, value) => {
      Reflect.defineProperty(target, name, { value, writable: true, configurable: true });
      return value;
    };
    Object.defineProperty(globalThis, name, {
      configurable: true,
      get: () => settle(globalThis, make(name)),
      set(value) {
        settle(this, value);
      },
    });
  };

  globalThis.atob = base64('atob', 'fromBase64', 'The string to be decoded is not Base64');
  globalThis.btoa = base64('btoa', 'toBase64', 'Invalid character: btoa takes only Latin-1');
  globalThis.queueMicrotask = queueMicrotask;
  declare('crypto', makeCrypto);
  declare('DOMException', fromCoreJs);
  declare('structuredClone', fromCoreJs);
  declare('URL', fromCoreJs);
  declare('URLSearchParams', fromCoreJs);
}
