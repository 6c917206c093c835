pass:
  - name: no denied variable
    parameters: { deny: ["AWS_SECRET_*"] }
    pod:
      containers: [{ name: app, env: [{ name: AWS_REGION, value: eu-west-1 }] }]
  - name: the required variable is set
    parameters: { required: [REGION] }
    pod:
      containers: [{ name: app, env: [{ name: REGION, value: eu }] }]
  - name: envFrom may supply it
    parameters: { required: [REGION] }
    pod:
      containers: [{ name: app, envFrom: [{ configMapRef: { name: site } }] }]
  - name: a debugging container need not have it
    parameters: { required: [REGION] }
    pod:
      ephemeralContainers: [{ name: debug }]
  - name: an operator may supply it
    parameters: { required: [REGION] }
    object:
      apiVersion: example.com/v1
      kind: Database
      metadata: { name: example }
      spec: { containers: [{ name: db, env: [{ name: MODE, value: fast }] }] }
fail:
  - name: a denied variable
    parameters: { deny: ["AWS_SECRET_*"] }
    pod:
      containers: [{ name: app, env: [{ name: AWS_SECRET_ACCESS_KEY, value: example }] }]
    findings:
      - at: /containers/0/env/0/name
        message: container "app" sets the denied variable "AWS_SECRET_ACCESS_KEY"
  - name: no env at all
    parameters: { required: [REGION] }
    pod:
      containers: [{ name: app }]
    findings:
      - at: /containers/0/env
        message: container "app" lacks the required variable "REGION"
  - name: letter case counts, in init containers too
    parameters: { required: [REGION] }
    pod:
      initContainers: [{ name: setup, env: [{ name: region, value: eu }] }]
    findings:
      - at: /initContainers/0/env
        message: init container "setup" lacks the required variable "REGION"
