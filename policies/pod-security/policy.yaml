description: The Pod Security Standards, for pods and for every template that makes them.
rules: [pod-security]
settings:
  podSecurity: { level: baseline }
optimize: size
