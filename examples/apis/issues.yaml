openapi: 3.0.3
info: {title: Issues, version: "1"}
servers: [{url: "https://issues.example"}]
paths:
  /repos/{owner}/{repo}/issues:
    parameters:
      - &owner {name: owner, in: path, required: true, schema: {type: string}}
      - &repo {name: repo, in: path, required: true, schema: {type: string}}
    get:
      operationId: list_issues
      summary: List repository issues
      parameters:
        - {name: page, in: query, schema: {type: integer}}
      responses:
        "200":
          description: A page of issues
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  properties:
                    number: {type: integer}
                    title: {type: string}
                    body: {type: string}
                    created_at: {type: string}
  /repos/{owner}/{repo}/issues/{issue_number}/comments:
    post:
      operationId: create_comment
      summary: Create an issue comment
      parameters:
        - *owner
        - *repo
        - {name: issue_number, in: path, required: true, schema: {type: integer}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [body]
              properties:
                body: {type: string}
      responses:
        "201": {description: The comment}
