pass:
  - name: the server has a probe
    pod:
      containers:
        - name: app
          ports: [{ containerPort: 8080 }]
          readinessProbe: { httpGet: { path: /ready, port: 8080 } }
  - name: a worker without ports
    pod: { containers: [{ name: app }] }
  - name: a sidecar's probe speaks for the pod
    pod:
      initContainers: [{ name: proxy, restartPolicy: Always, readinessProbe: { tcpSocket: { port: 80 } } }]
      containers: &server [{ name: app, ports: [{ containerPort: 8080 }] }]
  - name: a plain init container may not have probes
    pod: { initContainers: *server }
  - name: a pod that runs to completion
    pod: { restartPolicy: Never, containers: *server }
  - name: a Job
    object: { apiVersion: batch/v1, kind: Job, spec: { template: { spec: { containers: *server } } } }
  - name: KubeRay adds its own probes
    object:
      {
        apiVersion: ray.io/v1,
        kind: RayCluster,
        spec: { headGroupSpec: { template: { spec: { containers: *server } } } },
      }
  - name: Istio completes its proxy
    pod: { containers: [{ name: istio-proxy, image: auto, ports: [{ containerPort: 15090 }] }] }
  - name: a Service selects other pods
    object:
      &portless {
        apiVersion: v1,
        kind: Pod,
        metadata: { name: web, labels: { app: web } },
        spec: { containers: [{ name: app }] },
      }
    others:
      [
        &service {
          apiVersion: v1,
          kind: Service,
          metadata: { name: web },
          spec: { selector: { app: db }, ports: &ports [{ port: 80 }] },
        },
      ]
  - name: a Service that does not wait for readiness
    object: *portless
    others: [{ <<: *service, spec: { selector: { app: web }, ports: *ports, publishNotReadyAddresses: true } }]
  - name: a Service without ports
    object: *portless
    others: [{ <<: *service, spec: { selector: { app: web }, clusterIP: None } }]
fail:
  - name: a server without a probe
    pod: { containers: [{ name: app, ports: [{ containerPort: 8080 }] }] }
    findings:
      - { at: /containers/0/readinessProbe, message: container "app" declares a port but has no readiness probe }
  - name: OpenShift adds no probes to a DeploymentConfig
    object:
      apiVersion: apps.openshift.io/v1
      kind: DeploymentConfig
      spec: { template: { spec: { containers: *server } } }
    findings:
      - at: /spec/template/spec/containers/0/readinessProbe
        message: container "app" declares a port but has no readiness probe
  - name: one finding for the pod
    pod:
      containers:
        - { name: logs }
        - { name: app, ports: [{ containerPort: 8080 }] }
        - { name: metrics, ports: [{ containerPort: 9090 }] }
    findings:
      - { at: /containers/1/readinessProbe, message: container "app" declares a port but has no readiness probe }
  - name: a Service selects a pod that declares no port
    object: *portless
    others: [{ <<: *service, spec: { selector: { app: web }, ports: *ports } }]
    findings:
      - {
          at: /spec/containers/0/readinessProbe,
          message: container "app" is behind a Service but has no readiness probe,
        }
