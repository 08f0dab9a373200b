// Preloaded into servers that would listen on every interface, to keep them on loopback.
const { Server } = require("node:net");
const dns = require("node:dns");

// Callers read the port straight after listen(), so the address must not wait for a look-up.
const lookup = dns.lookup;
const listen = Server.prototype.listen;
Server.prototype.listen = function (port, ...rest) {
  dns.lookup = (host, options, done) =>
    options?.all ? done(null, [{ address: "127.0.0.1", family: 4 }]) : (done ?? options)(null, "127.0.0.1", 4);
  try {
    return listen.call(this, Number(port), "127.0.0.1", rest.find((arg) => typeof arg === "function"));
  } finally {
    dns.lookup = lookup;
  }
};
