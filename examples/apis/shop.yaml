openapi: 3.1.0
info: {title: Shop, version: "1"}
security: [{token: []}]
paths:
  /orders/{order_id}:
    get:
      operationId: getOrder
      summary: Returns the status and the price of one order.
      parameters:
        - {name: order_id, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: The order}
  /orders/{order_id}/refund:
    post:
      operationId: refundOrder
      summary: Pays the whole price of an order back to the customer.
      parameters:
        - {name: order_id, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: The refund}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
