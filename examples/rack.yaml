# yaml-language-server: $schema=../extensions/rack-file/src/main/resources/dev/toolrack/rackfile/rack.schema.json
id: examples

tools:
  - tools/lookup_order.json
  - tools/search_products.json

scripts:
  - file: scripts/delivery-days.js

apis:
  - name: Issues
    spec: apis/issues.yaml
    baseUrl: ${ISSUES_URL}
    methods: [GET]

toolsets:
  support:
    tools: [lookup_order, search_products, delivery_days]
    overrides:
      delivery_days:
        fixedArguments: {country: NO}
    approve: writes
  maintainers:
    connectors: [issues]
    mode: search
