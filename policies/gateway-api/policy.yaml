description: Routes that no listener takes, references that lead nowhere, and listeners that conflict in the Gateway API.
rules: [gateway-api]
apiGroups: [gateway.networking.k8s.io]
