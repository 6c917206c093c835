description: Faults in the values that Flux and Argo CD give the NATS chart.
rules: [nats]
apiGroups: [helm.toolkit.fluxcd.io, argoproj.io]
