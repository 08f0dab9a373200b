name: ping
type: http
configuration:
  http: {method: GET, url: "https://shop.example/ping"}
