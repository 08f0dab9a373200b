-- A store of format 2, as sqlite3's .dump wrote it. Every later version must open it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE toolrack_head (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  format INTEGER NOT NULL,
  revision BIGINT NOT NULL,
  key_check TEXT NOT NULL, tenant_removed BIGINT NOT NULL DEFAULT 0);
INSERT INTO toolrack_head VALUES(1,2,1798677084406159,'dsjGyfv3Fy02uWfIp2hypVmR4QH31kn2spl+xw==',1798677084406159);
CREATE TABLE toolrack_revisions (revision BIGINT PRIMARY KEY);
INSERT INTO toolrack_revisions VALUES(1798677084144408);
INSERT INTO toolrack_revisions VALUES(1798677084166578);
INSERT INTO toolrack_revisions VALUES(1798677084177430);
INSERT INTO toolrack_revisions VALUES(1798677084222874);
INSERT INTO toolrack_revisions VALUES(1798677084231633);
INSERT INTO toolrack_revisions VALUES(1798677084249963);
INSERT INTO toolrack_revisions VALUES(1798677084269938);
INSERT INTO toolrack_revisions VALUES(1798677084283299);
INSERT INTO toolrack_revisions VALUES(1798677084292414);
INSERT INTO toolrack_revisions VALUES(1798677084334007);
INSERT INTO toolrack_revisions VALUES(1798677084351337);
INSERT INTO toolrack_revisions VALUES(1798677084377389);
INSERT INTO toolrack_revisions VALUES(1798677084383911);
INSERT INTO toolrack_revisions VALUES(1798677084391972);
INSERT INTO toolrack_revisions VALUES(1798677084406159);
CREATE TABLE toolrack_entries (
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  revision BIGINT NOT NULL,
  value TEXT,
  PRIMARY KEY (kind, name));
INSERT INTO toolrack_entries VALUES('tool','lookup',1798677084144408,'{"format":2,"connector":null,"definition":{"name":"lookup","description":"Finds 🧾","title":"Look up","meta":{"shop/rank":1},"type":"echo","inputSchema":{"type":"object","properties":{"id":{"type":"string"}}},"response":{"fields":["id"]},"configuration":{"echo":{"reply":"found"}},"isEnabled":true,"tags":[],"version":"1.0.0","sideEffect":"read-only","checkFormats":false}}');
INSERT INTO toolrack_entries VALUES('tool','purge',1798677084166578,'{"format":2,"connector":null,"definition":{"name":"purge","description":"","type":"echo","inputSchema":{"type":"object","properties":{}},"configuration":{"echo":{"reply":"gone"}},"isEnabled":true,"tags":[],"version":"1.0.0","approval":"required"}}');
INSERT INTO toolrack_entries VALUES('tool-switch','purge',1798677084177430,'{"isEnabled":false}');
INSERT INTO toolrack_entries VALUES('connector','shop',1798677084222874,'{"name":"Größe","source":null,"otherTools":[],"secretDestinations":{}}');
INSERT INTO toolrack_entries VALUES('tool','refund',1798677084222874,'{"format":2,"connector":"shop","definition":{"name":"refund","description":"","type":"echo","inputSchema":{"type":"object","properties":{}},"configuration":{"echo":{"reply":"done"}},"isEnabled":true,"tags":[],"version":"1.0.0"}}');
INSERT INTO toolrack_entries VALUES('connector-switch','shop',1798677084231633,'{"isEnabled":false}');
INSERT INTO toolrack_entries VALUES('toolset','support',1798677084249963,'{"id":"c26172e3-8ec5-4602-ab5a-b700cb1d21b8","tools":["lookup"],"connectors":["shop"],"overrides":{"lookup":{"name":"find","parameterDescriptions":{},"fixedArguments":{},"response":{"path":"data"},"approval":"required"}},"mode":"search","pinned":["lookup"],"maxResultChars":5000,"approve":"writes","askCaller":true,"rate":"60/min"}');
INSERT INTO toolrack_entries VALUES('secret','shop_key',1798677084269938,'tVRVSJIMEwtuT7vcpdXXMmcBXk2cXwyPHYAaa2RWwYcfyJVzTX0neoLop0XWg+LkCr3P9CvPUt3i6Cnagdn0HHP/18dPivu3mWYp4tcF');
INSERT INTO toolrack_entries VALUES('per-tenant-secret','own_key',1798677084283299,'{"hosts":["shop.example"]}');
INSERT INTO toolrack_entries VALUES('record:notes','odd',1798677084292414,'a0000bd83d0010');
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
INSERT INTO toolrack_log VALUES('01b93e4c-6a01-7000-8000-000000000002',1895125772801,0,0,0,'PENDING','mine','o''neil','support',NULL,NULL,NULL,NULL,'01b93e4c-6a01-7000-8000-000000000001','acme','a-1','maria');
CREATE TABLE toolrack_tenants (id TEXT PRIMARY KEY, revision BIGINT NOT NULL);
INSERT INTO toolrack_tenants VALUES('acme',1798677084383911);
CREATE TABLE toolrack_tenant_entries (
  tenant TEXT NOT NULL,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (tenant, kind, name));
INSERT INTO toolrack_tenant_entries VALUES('acme','secret','own_key','7UgGTy5stK4RiVByKMahJXlq6Kk6LRMbpdP9pbDTa+AvgS6Dt0LPT3qnDAkTD34mUwTjk0ozkmrv4YjwaxfHhixYvywNe/E5ssbcFSs=');
INSERT INTO toolrack_tenant_entries VALUES('acme','tool','mine','{"format":2,"connector":null,"definition":{"name":"mine","description":"","type":"echo","inputSchema":{"type":"object","properties":{}},"configuration":{"echo":{"reply":"secret:own_key"}},"isEnabled":true,"tags":[],"version":"1.0.0"}}');
INSERT INTO toolrack_tenant_entries VALUES('acme','toolset','support','{"id":"f61c65b6-fc0f-4373-9c52-ca99f7dff2b0","tools":["mine"],"connectors":[],"overrides":{},"mode":"search","pinned":["lookup"],"maxResultChars":5000,"askCaller":true,"addsToRack":true}');
INSERT INTO toolrack_tenant_entries VALUES('acme','record:notes','plan','gold');
CREATE TABLE toolrack_private (
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  version BIGINT NOT NULL,
  expires_ms BIGINT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (kind, name));
INSERT INTO toolrack_private VALUES('note','lasting',1400153705959006517,9223372036854775807,'eC5DQmV42bqCCq6PbsQav2YSBGbh8AIpk3JCGJSEpm0HigGyK8E=');
INSERT INTO toolrack_private VALUES('note','ending',5902410510487793783,32472144000000,'92WqUgEp/hFKTAJKj1hhAh0a4K3xNqJOlUkj7qyXmp8LRVbUiS0=');
CREATE INDEX toolrack_entries_changed ON toolrack_entries (revision);
CREATE INDEX toolrack_entries_removed ON toolrack_entries (revision) WHERE value IS NULL;
CREATE INDEX toolrack_log_tool ON toolrack_log (substr(tool, 1, 128), id);
CREATE INDEX toolrack_log_caller ON toolrack_log (substr(caller, 1, 128), id);
CREATE INDEX toolrack_log_failed ON toolrack_log (verdict, id) WHERE verdict <> 'OK';
CREATE INDEX toolrack_log_tenant ON toolrack_log (tenant, id) WHERE tenant IS NOT NULL;
CREATE INDEX toolrack_tenants_changed ON toolrack_tenants (revision);
CREATE INDEX toolrack_private_expiry ON toolrack_private (expires_ms);
COMMIT;
