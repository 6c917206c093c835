description: Faults in cert-manager's Certificates and issuers that their schemas let through.
rules: [cert-manager]
apiGroups: [cert-manager.io]
