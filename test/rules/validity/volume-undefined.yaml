pass:
  - name: the pod has the volume
    pod:
      volumes: [{ name: data, emptyDir: {} }]
      containers: [{ name: app, image: "app:1.0", volumeMounts: [{ name: data, mountPath: /data }] }]
  - name: a claim template is a volume
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: web }
      spec:
        volumeClaimTemplates:
          - metadata: { name: data }
            spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: app, image: "app:1.0", volumeMounts: [{ name: data, mountPath: /data }] }] }
  - name: KubeRay adds a volume for the logs that the autoscaler reads
    cluster:
      enableInTreeAutoscaling: true
      headGroupSpec:
        {
          template:
            {
              spec:
                { containers: [{ name: app, image: "app:1.0", volumeMounts: [{ name: ray-logs, mountPath: /data }] }] },
            },
        }
  - name: and others for TLS and tokens
    cluster:
      tlsOptions: { enabled: true }
      authOptions: { mode: token, enableK8sTokenAuth: true }
      headGroupSpec:
        {
          template:
            {
              spec:
                {
                  containers:
                    [
                      {
                        name: app,
                        image: "app:1.0",
                        volumeMounts: [{ name: ray-tls, mountPath: /a }, { name: ray-token, mountPath: /b }],
                      },
                    ],
                },
            },
        }
  - name: KubeRay ignores the options of an autoscaler that is off
    cluster:
      autoscalerOptions: { volumeMounts: [{ name: data, mountPath: /data }] }
  - name: an overlay on pods that an operator makes
    object:
      apiVersion: monitoring.coreos.com/v1
      kind: Prometheus
      metadata: { name: web }
      spec:
        containers: [{ name: prometheus, volumeMounts: [{ name: data, mountPath: /data }] }]
  - name: a patch
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          { spec: { containers: [{ name: app, image: "app:1.0", volumeMounts: [{ name: data, mountPath: /data }] }] } }
  - name: a volume with an invalid name is the one fault
    pod:
      volumes: [{ name: Data, emptyDir: {} }]
      containers: [{ name: app, image: "app:1.0", volumeMounts: [{ name: data, mountPath: /data }] }]
fail:
  - name: the volume has another name
    except: [kubeflow.org, trainer.kubeflow.org, jobset.x-k8s.io, leaderworkerset.x-k8s.io, batch.volcano.sh]
    pod:
      volumes: [{ name: cache, emptyDir: {} }]
      containers: [{ name: app, image: "app:1.0", volumeMounts: [{ name: data, mountPath: /data }] }]
    findings:
      - at: /containers/0/volumeMounts/0/name
        message: container "app" sets volumeMounts[0].name to "data", which is no volume of the pod
  - name: two mounts of one missing volume
    except: [kubeflow.org, trainer.kubeflow.org, jobset.x-k8s.io, leaderworkerset.x-k8s.io, batch.volcano.sh]
    pod:
      containers:
        [{ name: app, image: "app:1.0", volumeMounts: [{ name: data, mountPath: /a }, { name: data, mountPath: /b }] }]
    findings:
      - at: /containers/0/volumeMounts/0/name
        message: container "app" sets volumeMounts[0].name to "data", which is no volume of the pod
  - name: a mount of KubeRay's autoscaler
    cluster:
      enableInTreeAutoscaling: true
      autoscalerOptions: { volumeMounts: [{ name: data, mountPath: /data }] }
      headGroupSpec: { template: { spec: { containers: [{ name: app, image: "app:1.0" }] } } }
    findings:
      - at: /autoscalerOptions/volumeMounts/0/name
        message: the autoscaler container sets volumeMounts[0].name to "data", which is no volume of the pod
  - name: a volume for logs that KubeRay has no reason to add
    cluster:
      headGroupSpec:
        {
          template:
            {
              spec:
                { containers: [{ name: app, image: "app:1.0", volumeMounts: [{ name: ray-logs, mountPath: /data }] }] },
            },
        }
    findings:
      - at: /headGroupSpec/template/spec/containers/0/volumeMounts/0/name
        message: container "app" of the head group sets volumeMounts[0].name to "ray-logs", which is no volume of the pod
  - name: an operator that may add volumes
    object:
      apiVersion: batch.volcano.sh/v1alpha1
      kind: Job
      metadata: { name: web }
      spec:
        tasks:
          [
            {
              template:
                {
                  spec:
                    { containers: [{ name: app, image: "app:1.0", volumeMounts: [{ name: data, mountPath: /data }] }] },
                },
            },
          ]
    findings:
      - at: /spec/tasks/0/template/spec/containers/0/volumeMounts/0/name
        message: container "app" sets volumeMounts[0].name to "data", which is no volume of the pod
        severity: warning
