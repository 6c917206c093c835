pass:
  - name: a rolling update that surges
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } }
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
  - name: a surge above 100%
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        strategy: { rollingUpdate: { maxSurge: 200% } }
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
  - name: the surge has a default
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        strategy: { rollingUpdate: { maxUnavailable: 0 } }
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
  - name: a DaemonSet that surges
    object:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: { name: web }
      spec:
        updateStrategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } }
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
  - name: a DaemonSet ignores what its type does not use
    object:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: { name: web }
      spec:
        updateStrategy: { type: OnDelete, rollingUpdate: { maxSurge: 1 } }
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
fail:
  - name: rollingUpdate with Recreate
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        strategy: { type: Recreate, rollingUpdate: { maxSurge: 1 } }
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /spec/strategy/rollingUpdate
        message: the Deployment sets spec.strategy.rollingUpdate, which needs the type RollingUpdate
  - name: both are zero
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        strategy: { rollingUpdate: { maxSurge: 0%, maxUnavailable: 0 } }
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /spec/strategy/rollingUpdate/maxUnavailable
        message: the Deployment sets spec.strategy.rollingUpdate.maxUnavailable to 0, which stops every update while maxSurge is 0
  - name: a number in quotes
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        strategy: { rollingUpdate: { maxSurge: "1" } }
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /spec/strategy/rollingUpdate/maxSurge
        message: the Deployment sets spec.strategy.rollingUpdate.maxSurge to "1", which is not a percentage
  - name: more than all pods
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        strategy: { rollingUpdate: { maxUnavailable: 150% } }
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /spec/strategy/rollingUpdate/maxUnavailable
        message: the Deployment sets spec.strategy.rollingUpdate.maxUnavailable to "150%", which is above 100%
  - name: a DaemonSet that surges beside the default
    object:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: { name: web }
      spec:
        updateStrategy: { rollingUpdate: { maxSurge: 1 } }
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /spec/updateStrategy/rollingUpdate/maxSurge
        message: the DaemonSet sets spec.updateStrategy.rollingUpdate.maxSurge to 1, which needs maxUnavailable to be 0
  - name: a DaemonSet that cannot move
    object:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: { name: web }
      spec:
        updateStrategy: { rollingUpdate: { maxUnavailable: 0 } }
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /spec/updateStrategy/rollingUpdate/maxUnavailable
        message: the DaemonSet sets spec.updateStrategy.rollingUpdate.maxUnavailable to 0, which stops every update while maxSurge is 0
  - name: a StatefulSet that updates on deletion
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: web }
      spec:
        updateStrategy: { type: OnDelete, rollingUpdate: { partition: 1 } }
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /spec/updateStrategy/rollingUpdate
        message: the StatefulSet sets spec.updateStrategy.rollingUpdate, which needs the type RollingUpdate
  - name: a negative partition
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: web }
      spec:
        updateStrategy: { type: RollingUpdate, rollingUpdate: { partition: -1 } }
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0" }] }
    findings:
      - at: /spec/updateStrategy/rollingUpdate/partition
        message: the StatefulSet sets spec.updateStrategy.rollingUpdate.partition to -1, which is below 0
