-- A store of format 2, as pg_dump --inserts wrote it, less its comments, settings and schema name.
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
    tenant_removed bigint DEFAULT 0 NOT NULL,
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
    diagnostics text COLLATE pg_catalog."C",
    parent_id text COLLATE pg_catalog."C",
    tenant text COLLATE pg_catalog."C",
    approval_id text COLLATE pg_catalog."C",
    decided_by text COLLATE pg_catalog."C"
);
CREATE TABLE toolrack_private (
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    expires_ms bigint NOT NULL,
    value text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE toolrack_revisions (
    revision bigint NOT NULL
);
CREATE TABLE toolrack_tenant_entries (
    tenant text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE toolrack_tenants (
    id text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL
);
INSERT INTO toolrack_entries VALUES ('tool', 'lookup', 1798677085844772, '{"format":2,"connector":null,"definition":{"name":"lookup","description":"Finds 🧾","title":"Look up","meta":{"shop/rank":1},"type":"echo","inputSchema":{"type":"object","properties":{"id":{"type":"string"}}},"response":{"fields":["id"]},"configuration":{"echo":{"reply":"found"}},"isEnabled":true,"tags":[],"version":"1.0.0","sideEffect":"read-only","checkFormats":false}}');
INSERT INTO toolrack_entries VALUES ('tool', 'purge', 1798677085853994, '{"format":2,"connector":null,"definition":{"name":"purge","description":"","type":"echo","inputSchema":{"type":"object","properties":{}},"configuration":{"echo":{"reply":"gone"}},"isEnabled":true,"tags":[],"version":"1.0.0","approval":"required"}}');
INSERT INTO toolrack_entries VALUES ('tool-switch', 'purge', 1798677085856341, '{"isEnabled":false}');
INSERT INTO toolrack_entries VALUES ('connector', 'shop', 1798677085867803, '{"name":"Größe","source":null,"otherTools":[],"secretDestinations":{}}');
INSERT INTO toolrack_entries VALUES ('tool', 'refund', 1798677085867803, '{"format":2,"connector":"shop","definition":{"name":"refund","description":"","type":"echo","inputSchema":{"type":"object","properties":{}},"configuration":{"echo":{"reply":"done"}},"isEnabled":true,"tags":[],"version":"1.0.0"}}');
INSERT INTO toolrack_entries VALUES ('connector-switch', 'shop', 1798677085872684, '{"isEnabled":false}');
INSERT INTO toolrack_entries VALUES ('toolset', 'support', 1798677085879786, '{"id":"fdd5b707-a698-4eca-ae99-25f92059a84d","tools":["lookup"],"connectors":["shop"],"overrides":{"lookup":{"name":"find","parameterDescriptions":{},"fixedArguments":{},"response":{"path":"data"},"approval":"required"}},"mode":"search","pinned":["lookup"],"maxResultChars":5000,"approve":"writes","askCaller":true,"rate":"60/min"}');
INSERT INTO toolrack_entries VALUES ('secret', 'shop_key', 1798677085883582, 'X+LbAzO4HOENEu8OJhFVCSsVxKq1sI4kMAj733sEcn8B7kBbnbReSyl7ZA2ph5HVrsWKZxrasQvzOuvoR3n79BEQT5RSJUUZJGLa7vC0');
INSERT INTO toolrack_entries VALUES ('per-tenant-secret', 'own_key', 1798677085892092, '{"hosts":["shop.example"]}');
INSERT INTO toolrack_entries VALUES ('record:notes', 'odd', 1798677085894733, 'a0000bd83d0010');
INSERT INTO toolrack_head VALUES (1, 2, 1798677085937403, 'VVg+ZSnRVyeWBBHzb5VT+hPMI/03yU3Q984S7A==', 1798677085937403);
INSERT INTO toolrack_log VALUES ('01b93e4c-6a01-7000-8000-000000000002', 1895125772801, 0, 0, 0, 'PENDING', 'mine', 'o''neil', 'support', NULL, NULL, NULL, NULL, '01b93e4c-6a01-7000-8000-000000000001', 'acme', 'a-1', 'maria');
INSERT INTO toolrack_private VALUES ('note', 'lasting', 7705932251987702412, 9223372036854775807, 'vHmMXAvMNQDGfXKglsTrm4Gk8fs5685cmOZcYP7qyUJL2DMHh8A=');
INSERT INTO toolrack_private VALUES ('note', 'ending', 3543565477296052890, 32472144000000, 'n4lDZ4ftLKp5HjPV6hQ1//VKcsNT03TE6hn8ieJ7KNbz1eNhIkI=');
INSERT INTO toolrack_revisions VALUES (1798677085844772);
INSERT INTO toolrack_revisions VALUES (1798677085853994);
INSERT INTO toolrack_revisions VALUES (1798677085856341);
INSERT INTO toolrack_revisions VALUES (1798677085867803);
INSERT INTO toolrack_revisions VALUES (1798677085872684);
INSERT INTO toolrack_revisions VALUES (1798677085879786);
INSERT INTO toolrack_revisions VALUES (1798677085883582);
INSERT INTO toolrack_revisions VALUES (1798677085892092);
INSERT INTO toolrack_revisions VALUES (1798677085894733);
INSERT INTO toolrack_revisions VALUES (1798677085902208);
INSERT INTO toolrack_revisions VALUES (1798677085911847);
INSERT INTO toolrack_revisions VALUES (1798677085916764);
INSERT INTO toolrack_revisions VALUES (1798677085925769);
INSERT INTO toolrack_revisions VALUES (1798677085932000);
INSERT INTO toolrack_revisions VALUES (1798677085937403);
INSERT INTO toolrack_tenant_entries VALUES ('acme', 'secret', 'own_key', 'P9K5T/Ygm2W5CyDmtnnhIz4Wp1dsocOneBxboCcI/TdEEsgtQboByV65E9ZwJkmXM8snGJZFL1RHXZcgKO5UR3cgZMa00SXsz2yIo0M=');
INSERT INTO toolrack_tenant_entries VALUES ('acme', 'tool', 'mine', '{"format":2,"connector":null,"definition":{"name":"mine","description":"","type":"echo","inputSchema":{"type":"object","properties":{}},"configuration":{"echo":{"reply":"secret:own_key"}},"isEnabled":true,"tags":[],"version":"1.0.0"}}');
INSERT INTO toolrack_tenant_entries VALUES ('acme', 'toolset', 'support', '{"id":"20a40252-1da0-4591-923b-6bc0af229a55","tools":["mine"],"connectors":[],"overrides":{},"mode":"search","pinned":["lookup"],"maxResultChars":5000,"askCaller":true,"addsToRack":true}');
INSERT INTO toolrack_tenant_entries VALUES ('acme', 'record:notes', 'plan', 'gold');
INSERT INTO toolrack_tenants VALUES ('acme', 1798677085925769);
ALTER TABLE ONLY toolrack_entries
    ADD CONSTRAINT toolrack_entries_pkey PRIMARY KEY (kind, name);
ALTER TABLE ONLY toolrack_head
    ADD CONSTRAINT toolrack_head_pkey PRIMARY KEY (id);
ALTER TABLE ONLY toolrack_log
    ADD CONSTRAINT toolrack_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY toolrack_private
    ADD CONSTRAINT toolrack_private_pkey PRIMARY KEY (kind, name);
ALTER TABLE ONLY toolrack_revisions
    ADD CONSTRAINT toolrack_revisions_pkey PRIMARY KEY (revision);
ALTER TABLE ONLY toolrack_tenant_entries
    ADD CONSTRAINT toolrack_tenant_entries_pkey PRIMARY KEY (tenant, kind, name);
ALTER TABLE ONLY toolrack_tenants
    ADD CONSTRAINT toolrack_tenants_pkey PRIMARY KEY (id);
CREATE INDEX toolrack_entries_changed ON toolrack_entries USING btree (revision);
CREATE INDEX toolrack_entries_removed ON toolrack_entries USING btree (revision) WHERE (value IS NULL);
CREATE INDEX toolrack_log_caller ON toolrack_log USING btree (substr(caller, 1, 128), id);
CREATE INDEX toolrack_log_failed ON toolrack_log USING btree (verdict, id) WHERE (verdict <> 'OK'::text);
CREATE INDEX toolrack_log_tenant ON toolrack_log USING btree (tenant, id) WHERE (tenant IS NOT NULL);
CREATE INDEX toolrack_log_tool ON toolrack_log USING btree (substr(tool, 1, 128), id);
CREATE INDEX toolrack_private_expiry ON toolrack_private USING btree (expires_ms);
CREATE INDEX toolrack_tenants_changed ON toolrack_tenants USING btree (revision);
