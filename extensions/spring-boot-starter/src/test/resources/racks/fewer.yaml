id: app
toolsets:
  support:
    tools: [greet]
