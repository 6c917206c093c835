description: Faults in how Config Connector is told to treat the state of its resources.
rules: [config-connector]
apiGroups: [core.cnrm.cloud.google.com]
