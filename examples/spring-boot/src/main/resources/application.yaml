spring:
  jackson.property-naming-strategy: SNAKE_CASE
  security.oauth2.resourceserver.jwt.public-key-location: ${JWT_PUBLIC_KEY}
toolrack:
  mcp.enabled: true
  secrets:
    weather_url: ${WEATHER_URL}
    weather_key: ${WEATHER_KEY}
