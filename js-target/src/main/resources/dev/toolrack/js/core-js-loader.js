// Yields a function that returns one global of core-js, running only the modules that it needs.
(moduleFunction) => {
  'use strict';
  const modulesOf = {
    DOMException: ['dom-exception.constructor', 'dom-exception.to-string-tag'],
    structuredClone: ['dom-exception.constructor', 'dom-exception.to-string-tag', 'structured-clone'],
    URL: ['url.constructor', 'url.can-parse', 'url.parse'],
    URLSearchParams: ['url-search-params.constructor'],
  };

  // core-js installs into this stand-in, so it neither sees nor replaces a script's own URL.
  const standIn = Object.create(globalThis);
  for (const name of Object.keys(modulesOf)) {
    Object.defineProperty(standIn, name, { value: undefined, writable: true, configurable: true });
  }

  const loaded = new Map([
    ['internals/global-this', { exports: standIn }],
    // This would read the global URL, which is what is being made.
    ['internals/url-constructor-detection', { exports: false }],
    // GraalJS has these already.
    ['modules/es.array.iterator', {}],
    ['modules/es.string.iterator', {}],
    ['modules/es.string.from-code-point', {}],
  ]);

  // core-js only puts a host name in lower case. The URL standard first decodes escapes, drops
  // invisible characters and folds compatibility ones. "%" is a host that core-js refuses.
  const foldHost = (host) => {
    if (!/[^\0-\x7f]|%/.test(host)) return host;
    let decoded;
    try {
      decoded = decodeURIComponent(host);
    } catch {
      return '%';
    }
    const visible = decoded.replace(/[\xad\u034f\u180b-\u180f\u200b\u2060-\u2064\ufe00-\ufe0f\ufeff]/g, '');
    if (visible === '' || /[\x80-\x9f\ufffd]/.test(visible)) return '%';
    return Array.from(visible.normalize('NFKC'), (each) => each.toLowerCase()).join('');
  };

  const corrections = new Map([
    ['internals/string-punycode-to-ascii', (toAscii) => (host) => toAscii(foldHost(host))],
    // Text that was cut inside an emoji has a lone surrogate, on which core-js would throw.
    ['internals/to-string', (toText) => (value) => toText(value).toWellFormed()],
  ]);
  standIn.encodeURIComponent = (text) => encodeURIComponent(text.toWellFormed());

  const require = (path) => {
    const name = path.slice('../'.length);
    let module = loaded.get(name);
    if (module === undefined) {
      loaded.set(name, (module = { exports: {} }));
      moduleFunction(name)(module, module.exports, require);
      if (corrections.has(name)) module.exports = corrections.get(name)(module.exports);
    }
    return module.exports;
  };

  return (name) => {
    for (const module of modulesOf[name]) require(`../modules/web.${module}`);
    return standIn[name];
  };
}
