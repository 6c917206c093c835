description: Faults in Flux's objects that their schemas let through.
rules: [flux]
apiGroups: [source.toolkit.fluxcd.io, kustomize.toolkit.fluxcd.io, helm.toolkit.fluxcd.io]
