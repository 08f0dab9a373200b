-- A store that the command line of 0.2.0 made, with rack.yaml, two API keys and an OAuth client.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE toolrack_head (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  format INTEGER NOT NULL,
  revision BIGINT NOT NULL,
  key_check TEXT NOT NULL, tenant_removed BIGINT NOT NULL DEFAULT 0);
INSERT INTO toolrack_head VALUES(1,2,1798677110597921,'TqxXFK1XcVVK/9271tuHqEj2efyFExH5AnIdrA==',0);
CREATE TABLE toolrack_revisions (revision BIGINT PRIMARY KEY);
INSERT INTO toolrack_revisions VALUES(1798677108380324);
INSERT INTO toolrack_revisions VALUES(1798677109157513);
INSERT INTO toolrack_revisions VALUES(1798677109862546);
INSERT INTO toolrack_revisions VALUES(1798677110597921);
CREATE TABLE toolrack_entries (
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  revision BIGINT NOT NULL,
  value TEXT,
  PRIMARY KEY (kind, name));
INSERT INTO toolrack_entries VALUES('connector','shop',1798677108380324,'{"name":"Shop","source":null,"otherTools":[],"secretDestinations":{}}');
INSERT INTO toolrack_entries VALUES('tool','shop_list',1798677108380324,'{"format":2,"connector":"shop","definition":{"name":"shop_list","description":"shop list","type":"http","inputSchema":{"type":"object","properties":{},"additionalProperties":false},"configuration":{"http":{"method":"GET","url":"https://shop.example/orders"}},"isEnabled":true,"tags":[],"version":"1.0.0","checkFormats":false}}');
INSERT INTO toolrack_entries VALUES('record:rack-file','connector.shop',1798677108380324,'{"file":"shop","mark":"0b759c8e20411c78e3a89f36ef3c4f98ae1a1c108ce128d839847425923406dd","guards":[]}');
INSERT INTO toolrack_entries VALUES('connector','notes',1798677108380324,'{"name":"Notes","source":null,"otherTools":[],"secretDestinations":{}}');
INSERT INTO toolrack_entries VALUES('tool','lookup_order',1798677108380324,'{"format":2,"connector":"notes","definition":{"name":"lookup_order","description":"Returns the status and items of one order. Use it when a customer gives an order id.","type":"mcp","inputSchema":{"type":"object","properties":{"order_id":{"type":"string","description":"Order id, such as A-17"}},"required":["order_id"]},"configuration":{"mcp":{"server":{"name":"Notes"},"tool":"lookup_order","annotations":{"readOnlyHint":true,"destructiveHint":false,"idempotentHint":true,"openWorldHint":true}}},"isEnabled":true,"tags":[],"version":"1.0.0","sideEffect":"destructive"}}');
INSERT INTO toolrack_entries VALUES('record:rack-file','connector.notes',1798677108380324,'{"file":"shop","mark":"422062faa99563ae271972a8470edc6ad7eafa7880965390f032452821f6e8ef","guards":[]}');
INSERT INTO toolrack_entries VALUES('toolset','support',1798677108380324,'{"id":"7ff05526-60b1-4173-a5e7-e8da39074bcf","tools":[],"connectors":["notes","shop"],"overrides":{},"approve":"writes"}');
INSERT INTO toolrack_entries VALUES('record:rack-file','toolset.support',1798677108380324,'{"file":"shop","mark":"7ff05526-60b1-4173-a5e7-e8da39074bcf","guards":["approve: destructive","approve: writes"]}');
INSERT INTO toolrack_entries VALUES('record:api-keys','desk',1798677109157513,'{"sha256":"271a9eca91eac7eb7e474038a6cc40da3aa61ac70cd5c3cb8bf15cccb23564d3","admin":false,"toolsets":["support"],"toolsetIds":{"support":"7ff05526-60b1-4173-a5e7-e8da39074bcf"},"created":"2026-12-31T00:31:49.143Z"}');
INSERT INTO toolrack_entries VALUES('secret','crm',1798677110597921,'6nWNdBIwIR/WWC8ArReroPZAoUhgummzr5iYyuh1aznXLnx/iFAp/3UdRkVx+lXh4Q2AoCCLyEVqr0nTNMnZP7L+LQSnqT5vzW8JUJjgIUDke14mVnA6QYrv+6BtFsKQCAzsVU/Dgaov7T05On7SeruCy0tsmMv9rvxA/rOx9EFj5aBmR0twoVLaf+vG90mF5f4rnx3kmK1kFyFiyDkhvdR7aw95a56NygF0Gmac3RdOj2NJDv4ukA==');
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
  diagnostics TEXT, parent_id TEXT, tenant TEXT, approval_id TEXT, decided_by TEXT);
CREATE TABLE toolrack_tenants (id TEXT PRIMARY KEY, revision BIGINT NOT NULL);
INSERT INTO toolrack_tenants VALUES('acme',1798677109862546);
CREATE TABLE toolrack_tenant_entries (
  tenant TEXT NOT NULL,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (tenant, kind, name));
INSERT INTO toolrack_tenant_entries VALUES('acme','record:api-keys','own','{"sha256":"3a9af6022d580ae22115de925f206434d4f27f44d7e1c1b485969b88de4f237f","admin":true,"toolsets":[],"toolsetIds":{},"created":"2026-12-31T00:31:49.836Z"}');
CREATE TABLE toolrack_private (
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  version BIGINT NOT NULL,
  expires_ms BIGINT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (kind, name));
CREATE INDEX toolrack_entries_changed ON toolrack_entries (revision);
CREATE INDEX toolrack_entries_removed ON toolrack_entries (revision) WHERE value IS NULL;
CREATE INDEX toolrack_log_tool ON toolrack_log (substr(tool, 1, 128), id);
CREATE INDEX toolrack_log_caller ON toolrack_log (substr(caller, 1, 128), id);
CREATE INDEX toolrack_log_failed ON toolrack_log (verdict, id) WHERE verdict <> 'OK';
CREATE INDEX toolrack_log_tenant ON toolrack_log (tenant, id) WHERE tenant IS NOT NULL;
CREATE INDEX toolrack_tenants_changed ON toolrack_tenants (revision);
CREATE INDEX toolrack_private_expiry ON toolrack_private (expires_ms);
COMMIT;
