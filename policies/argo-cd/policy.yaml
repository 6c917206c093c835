description: Faults in Argo CD's Applications and ApplicationSets that their schemas let through.
rules: [argo-cd]
apiGroups: [argoproj.io]
