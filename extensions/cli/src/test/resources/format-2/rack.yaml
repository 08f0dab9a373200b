id: shop
apis:
  - name: Shop
    baseUrl: https://shop.example
    document: |
      openapi: 3.1.0
      info: {title: Shop, version: "1"}
      paths:
        /orders:
          get: {operationId: list, responses: {"200": {description: The orders}}}
mcpServers:
  - name: Notes
    command: ["${NOTES}"]
toolsets:
  support:
    connectors: [shop, notes]
    approve: writes
