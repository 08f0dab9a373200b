-- A store that the command line of 0.1.0 made, with an import, a disabled tool and an API key.
BEGIN TRANSACTION;
CREATE TABLE toolrack_entries (
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  revision BIGINT NOT NULL,
  value TEXT,
  PRIMARY KEY (kind, name));
INSERT INTO "toolrack_entries" VALUES('connector','shop',1798527039239349,'{"name":"Shop","status":"ENABLED"}');
INSERT INTO "toolrack_entries" VALUES('tool','shop_list',1798527039239349,'{"connector":"shop","definition":{"name":"shop_list","description":"Lists orders","type":"http","inputSchema":{"type":"object","properties":{"day":{"type":"string","format":"date"}},"additionalProperties":false},"configuration":{"http":{"method":"GET","url":"https://shop.example/orders?day={{day}}","headers":{"Authorization":"Bearer {{secret:shop_bearer}}"}}},"isEnabled":true,"tags":[],"version":"1.0.0"}}');
INSERT INTO "toolrack_entries" VALUES('tool','shop_purge',1798527040487620,'{"connector":"shop","definition":{"name":"shop_purge","description":"Deletes all orders","type":"http","inputSchema":{"type":"object","properties":{},"additionalProperties":false},"configuration":{"http":{"method":"DELETE","url":"https://shop.example/orders","headers":{"Authorization":"Bearer {{secret:shop_bearer}}"}}},"isEnabled":false,"tags":[],"version":"1.0.0"}}');
INSERT INTO "toolrack_entries" VALUES('toolset','support',1798527041605845,'{"tools":[],"connectors":["shop"],"overrides":{}}');
INSERT INTO "toolrack_entries" VALUES('record:api-keys','desk',1798527042702716,'{"sha256":"e40b8363b9b5a7e5c023b41e3c0642aae42a7630c1acbd5d048256e820ea2be7","admin":false,"toolsets":["support"],"created":"2026-12-29T06:50:42.683Z"}');
CREATE TABLE toolrack_head (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  format INTEGER NOT NULL,
  revision BIGINT NOT NULL,
  key_check TEXT NOT NULL);
INSERT INTO "toolrack_head" VALUES(1,1,1798527042702716,'a43uPt+uPubax318QweKMTAbAsRNod4zAHsc5A==');
CREATE TABLE toolrack_log (
  id TEXT NOT NULL PRIMARY KEY,
  started_ms BIGINT NOT NULL,
  duration_ns BIGINT NOT NULL,
  argument_bytes BIGINT NOT NULL,
  result_bytes BIGINT NOT NULL,
  verdict TEXT NOT NULL,
  tool TEXT NOT NULL,
  caller TEXT NOT NULL,
  toolset TEXT,
  connector TEXT,
  arguments TEXT,
  result TEXT,
  diagnostics TEXT);
CREATE TABLE toolrack_revisions (revision BIGINT PRIMARY KEY);
INSERT INTO "toolrack_revisions" VALUES(1798527039239349);
INSERT INTO "toolrack_revisions" VALUES(1798527040487620);
INSERT INTO "toolrack_revisions" VALUES(1798527041588411);
INSERT INTO "toolrack_revisions" VALUES(1798527041605845);
INSERT INTO "toolrack_revisions" VALUES(1798527042702716);
CREATE INDEX toolrack_entries_changed ON toolrack_entries (revision);
CREATE INDEX toolrack_entries_removed ON toolrack_entries (revision) WHERE value IS NULL;
CREATE INDEX toolrack_log_tool ON toolrack_log (substr(tool, 1, 128), id);
CREATE INDEX toolrack_log_caller ON toolrack_log (substr(caller, 1, 128), id);
CREATE INDEX toolrack_log_failed ON toolrack_log (verdict, id) WHERE verdict <> 'OK';
COMMIT;
