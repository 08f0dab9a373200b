-- A store of format 1, as pg_dump --inserts wrote it, less its comments, settings and schema name.
-- Every later version must open it.
CREATE TABLE toolrack_entries (
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    value text COLLATE pg_catalog."C"
);
CREATE TABLE toolrack_head (
    id integer NOT NULL,
    format integer NOT NULL,
    revision bigint NOT NULL,
    key_check text NOT NULL COLLATE pg_catalog."C",
    CONSTRAINT toolrack_head_id_check CHECK ((id = 1))
);
CREATE TABLE toolrack_log (
    id uuid NOT NULL,
    started_ms bigint NOT NULL,
    duration_ns bigint NOT NULL,
    argument_bytes bigint NOT NULL,
    result_bytes bigint NOT NULL,
    verdict text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    caller text NOT NULL COLLATE pg_catalog."C",
    toolset text COLLATE pg_catalog."C",
    connector text COLLATE pg_catalog."C",
    arguments text COLLATE pg_catalog."C",
    result text COLLATE pg_catalog."C",
    diagnostics text COLLATE pg_catalog."C"
);
CREATE TABLE toolrack_revisions (
    revision bigint NOT NULL
);
INSERT INTO toolrack_entries VALUES ('tool', 'lookup', 1798269095291487, '{"connector":null,"definition":{"name":"lookup","description":"Finds 🧾","type":"echo","inputSchema":{"type":"object","properties":{"id":{"type":"string"},"tenant":{"type":"string"}}},"configuration":{"echo":{"reply":"found"}},"isEnabled":true,"tags":["orders"],"version":"2.0.1","sideEffect":"read-only"}}');
INSERT INTO toolrack_entries VALUES ('tool', 'refund', 1798269095317169, '{"connector":"shop","definition":{"name":"refund","description":"","type":"echo","inputSchema":{"type":"object","properties":{}},"configuration":{"echo":{"reply":"done"}},"isEnabled":true,"tags":[],"version":"1.0.0"}}');
INSERT INTO toolrack_entries VALUES ('connector', 'shop', 1798269095331072, '{"name":"Größe","status":"DISABLED"}');
INSERT INTO toolrack_entries VALUES ('toolset', 'support', 1798269095345931, '{"tools":["java_tool","lookup"],"connectors":["shop"],"overrides":{"lookup":{"name":"find","description":"Finds one","parameterDescriptions":{"id":"The id"},"fixedArguments":{"tenant":"acme"}}}}');
INSERT INTO toolrack_entries VALUES ('secret', 'shop_key', 1798269095360323, 'ZbxVFER3HoSu1AHpoyowBjI3bNbLvXkyZMgVsxbK/7pos+Nesd9gTVgHAbFkUghJJVtSgfwKi7sBPRkaEpi7FcA1sqd3Yu0S3ooZ7sMI');
INSERT INTO toolrack_entries VALUES ('record:notes', 'odd', 1798269095375080, 'a0000bd83d0010');
INSERT INTO toolrack_entries VALUES ('tool', 'removed', 1798269095380780, NULL);
INSERT INTO toolrack_head VALUES (1, 1, 1798269095380780, 'BHOl6QjXmtNY4lOvOuI3fm78tFqNp0HTyZm9/A==');
INSERT INTO toolrack_log VALUES ('01b93e4c-6a01-7000-8000-000000000001', 1895125772801, 1500000001, 9, 4, 'TIMEOUT', 'lookup', 'o''neil', 'support', 'shop', '{"a":"0000"}', 'late', 'one
two');
INSERT INTO toolrack_revisions VALUES (1798269095291487);
INSERT INTO toolrack_revisions VALUES (1798269095317169);
INSERT INTO toolrack_revisions VALUES (1798269095331072);
INSERT INTO toolrack_revisions VALUES (1798269095345931);
INSERT INTO toolrack_revisions VALUES (1798269095360323);
INSERT INTO toolrack_revisions VALUES (1798269095375080);
INSERT INTO toolrack_revisions VALUES (1798269095380780);
ALTER TABLE ONLY toolrack_entries
    ADD CONSTRAINT toolrack_entries_pkey PRIMARY KEY (kind, name);
ALTER TABLE ONLY toolrack_head
    ADD CONSTRAINT toolrack_head_pkey PRIMARY KEY (id);
ALTER TABLE ONLY toolrack_log
    ADD CONSTRAINT toolrack_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY toolrack_revisions
    ADD CONSTRAINT toolrack_revisions_pkey PRIMARY KEY (revision);
CREATE INDEX toolrack_entries_changed ON toolrack_entries USING btree (revision);
CREATE INDEX toolrack_entries_removed ON toolrack_entries USING btree (revision) WHERE (value IS NULL);
CREATE INDEX toolrack_log_caller ON toolrack_log USING btree (substr(caller, 1, 128), id);
CREATE INDEX toolrack_log_failed ON toolrack_log USING btree (verdict, id) WHERE (verdict <> 'OK'::text);
CREATE INDEX toolrack_log_tool ON toolrack_log USING btree (substr(tool, 1, 128), id);
