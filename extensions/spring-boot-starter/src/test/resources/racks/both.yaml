id: app
tools: [ping.yaml]
toolsets:
  support:
    tools: [ping, greet]
    rate: ${SUPPORT_RATE}
