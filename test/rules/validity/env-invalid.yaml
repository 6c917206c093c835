pass:
  - name: a value, and a field of the pod
    pod:
      containers:
        - name: app
          image: app:1.0
          env:
            - { name: MODE, value: fast }
            - { name: POD_IP, valueFrom: { fieldRef: { fieldPath: status.podIP } } }
  - name: an empty value beside a source
    pod:
      containers:
        - name: app
          image: app:1.0
          env:
            - { name: POD_IP, value: "", valueFrom: { fieldRef: { fieldPath: status.podIP } } }
  - name: a label and a limit
    pod:
      containers:
        - name: app
          image: app:1.0
          env:
            - { name: APP, valueFrom: { fieldRef: { fieldPath: "metadata.labels['app']" } } }
            - { name: CPUS, valueFrom: { resourceFieldRef: { resource: limits.cpu } } }
  - name: names are relaxed from 1.32
    settings: { kubernetesVersion: "1.32" }
    pod:
      containers:
        - name: app
          image: app:1.0
          env:
            - { name: "Logging:Level" }
            - { name: 2FA }
fail:
  - name: a value and a source
    pod:
      containers:
        - name: app
          image: app:1.0
          env:
            - { name: POD_IP, value: 127.0.0.1, valueFrom: { fieldRef: { fieldPath: status.podIP } } }
    findings:
      - at: /containers/0/env/0/valueFrom
        message: container "app" sets env[0].valueFrom, which cannot go with value
  - name: no source
    pod:
      containers:
        - name: app
          image: app:1.0
          env:
            - { name: A, valueFrom: {} }
    findings:
      - at: /containers/0/env/0/valueFrom
        message: container "app" sets env[0].valueFrom without fieldRef, resourceFieldRef, configMapKeyRef, secretKeyRef or fileKeyRef
  - name: two sources
    pod:
      containers:
        - name: app
          image: app:1.0
          env:
            - { name: A, valueFrom: { secretKeyRef: { name: db, key: a }, configMapKeyRef: { name: db, key: a } } }
    findings:
      - at: /containers/0/env/0/valueFrom/secretKeyRef
        message: container "app" sets env[0].valueFrom.secretKeyRef, which cannot go with configMapKeyRef
  - name: a field that is not offered
    pod:
      containers:
        - name: app
          image: app:1.0
          env:
            - { name: A, valueFrom: { fieldRef: { fieldPath: status.phase } } }
    findings:
      - at: /containers/0/env/0/valueFrom/fieldRef/fieldPath
        message: container "app" sets env[0].valueFrom.fieldRef.fieldPath to "status.phase", which is not supported
  - name: a resource that is not offered
    pod:
      containers:
        - name: app
          image: app:1.0
          env:
            - { name: A, valueFrom: { resourceFieldRef: { resource: cpu } } }
    findings:
      - at: /containers/0/env/0/valueFrom/resourceFieldRef/resource
        message: container "app" sets env[0].valueFrom.resourceFieldRef.resource to "cpu", which is not supported
  - name: a reference without a name, and with a path for a key
    pod:
      containers:
        - name: app
          image: app:1.0
          env:
            - { name: A, valueFrom: { secretKeyRef: { key: db/password } } }
    findings:
      - at: /containers/0/env/0/valueFrom/secretKeyRef/name
        message: container "app" has no env[0].valueFrom.secretKeyRef.name
      - at: /containers/0/env/0/valueFrom/secretKeyRef/key
        message: container "app" sets env[0].valueFrom.secretKeyRef.key to "db/password", which is not a data key
  - name: a value in the name is not shown
    pod:
      containers:
        - name: app
          image: app:1.0
          env:
            - { name: PASSWORD=hunter2 }
    findings:
      - at: /containers/0/env/0/name
        message: container "app" sets env[0].name, which holds "="
  - name: no name
    pod:
      containers:
        - name: app
          image: app:1.0
          env:
            - { value: fast }
    findings:
      - at: /containers/0/env/0/name
        message: container "app" has no env[0].name
  - name: a strict name before 1.32
    settings: { kubernetesVersion: "1.31" }
    pod:
      containers:
        - name: app
          image: app:1.0
          env:
            - { name: "Logging:Level" }
    findings:
      - at: /containers/0/env/0/name
        message: container "app" sets env[0].name, which is no name for a variable
  - name: an import from nowhere
    pod:
      containers: [{ name: app, image: "app:1.0", envFrom: [{ prefix: DB_ }] }]
    findings:
      - at: /containers/0/envFrom/0
        message: container "app" sets envFrom[0] without configMapRef or secretRef
