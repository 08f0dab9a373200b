-- A store of format 1, as sqlite3's .dump wrote it. Every later version must open it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE toolrack_head (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  format INTEGER NOT NULL,
  revision BIGINT NOT NULL,
  key_check TEXT NOT NULL);
INSERT INTO toolrack_head VALUES(1,1,1798269095065012,'HWotptOfFsiNfIDQZgKlX5NIKVWRryPuHNIHTw==');
CREATE TABLE toolrack_revisions (revision BIGINT PRIMARY KEY);
INSERT INTO toolrack_revisions VALUES(1798269094862032);
INSERT INTO toolrack_revisions VALUES(1798269094910279);
INSERT INTO toolrack_revisions VALUES(1798269094920992);
INSERT INTO toolrack_revisions VALUES(1798269095019887);
INSERT INTO toolrack_revisions VALUES(1798269095036990);
INSERT INTO toolrack_revisions VALUES(1798269095051279);
INSERT INTO toolrack_revisions VALUES(1798269095065012);
CREATE TABLE toolrack_entries (
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  revision BIGINT NOT NULL,
  value TEXT,
  PRIMARY KEY (kind, name));
INSERT INTO toolrack_entries VALUES('tool','removed',1798269095065012,NULL);
INSERT INTO toolrack_entries VALUES('tool','lookup',1798269094862032,'{"connector":null,"definition":{"name":"lookup","description":"Finds 🧾","type":"echo","inputSchema":{"type":"object","properties":{"id":{"type":"string"},"tenant":{"type":"string"}}},"configuration":{"echo":{"reply":"found"}},"isEnabled":true,"tags":["orders"],"version":"2.0.1","sideEffect":"read-only"}}');
INSERT INTO toolrack_entries VALUES('connector','shop',1798269094920992,'{"name":"Größe","status":"DISABLED"}');
INSERT INTO toolrack_entries VALUES('tool','refund',1798269094910279,'{"connector":"shop","definition":{"name":"refund","description":"","type":"echo","inputSchema":{"type":"object","properties":{}},"configuration":{"echo":{"reply":"done"}},"isEnabled":true,"tags":[],"version":"1.0.0"}}');
INSERT INTO toolrack_entries VALUES('toolset','support',1798269095019887,'{"tools":["java_tool","lookup"],"connectors":["shop"],"overrides":{"lookup":{"name":"find","description":"Finds one","parameterDescriptions":{"id":"The id"},"fixedArguments":{"tenant":"acme"}}}}');
INSERT INTO toolrack_entries VALUES('secret','shop_key',1798269095036990,'ppB3Mo21wFtYvmLIhMrA3IOI5hThqE6fWjBlJi8i04IWS5xrtybrAA0C8EcfD6G/vXP8+ZdNx+NVUL/Yut/Cu2/t0jpatHLverilo7LG');
INSERT INTO toolrack_entries VALUES('record:notes','odd',1798269095051279,'a0000bd83d0010');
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
INSERT INTO toolrack_log VALUES('01b93e4c-6a01-7000-8000-000000000001',1895125772801,1500000001,9,4,'TIMEOUT','lookup','o''neil','support','shop','{"a":"0000"}','late',replace('one\ntwo','\n',char(10)));
CREATE INDEX toolrack_entries_changed ON toolrack_entries (revision);
CREATE INDEX toolrack_entries_removed ON toolrack_entries (revision) WHERE value IS NULL;
CREATE INDEX toolrack_log_tool ON toolrack_log (substr(tool, 1, 128), id);
CREATE INDEX toolrack_log_caller ON toolrack_log (substr(caller, 1, 128), id);
CREATE INDEX toolrack_log_failed ON toolrack_log (verdict, id) WHERE verdict <> 'OK';
COMMIT;
