description: Faults in ExternalSecrets and their stores that their schemas let through.
rules: [external-secrets]
apiGroups: [external-secrets.io]
