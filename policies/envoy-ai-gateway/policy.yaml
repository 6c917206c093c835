description: Faults in Envoy AI Gateway's routes, backends and security policies.
rules: [envoy-ai-gateway]
apiGroups: [aigateway.envoyproxy.io]
