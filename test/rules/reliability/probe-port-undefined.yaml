pass:
  - name: the port is declared
    pod:
      containers:
        - name: app
          ports: [{ name: http, containerPort: 8080 }]
          readinessProbe: { httpGet: { port: http } }
  - name: a number need not be declared
    pod: { containers: [{ name: app, livenessProbe: { tcpSocket: { port: 8080 } } }] }
  - name: a placeholder or a quoted number is no name
    pod:
      containers:
        - { name: app, livenessProbe: { httpGet: { port: "${PORT}" } }, startupProbe: { httpGet: { port: "80" } } }
  - name: KubeRay adds a metrics port
    cluster:
      headGroupSpec:
        { template: { spec: { containers: [{ name: ray, livenessProbe: { httpGet: { port: metrics } } }] } } }
  - name: Kubeflow adds a port
    object:
      apiVersion: kubeflow.org/v1
      kind: Notebook
      spec:
        { template: { spec: { containers: [{ name: lab, readinessProbe: { httpGet: { port: notebook-port } } }] } } }
  - name: an operator completes an overlay
    object:
      apiVersion: example.com/v1
      kind: Database
      spec: { containers: [{ name: db, env: [], readinessProbe: { tcpSocket: { port: sql } } }] }
fail:
  - name: the port has another name
    except: [serving.knative.dev]
    pod:
      containers:
        - name: app
          ports: [{ name: web, containerPort: 8080 }]
          readinessProbe: { httpGet: { port: http } }
    findings:
      - at: /containers/0/readinessProbe/httpGet/port
        message: the readinessProbe of container "app" names the port "http", which it does not declare
  - name: another container's port does not count
    except: [serving.knative.dev]
    pod:
      initContainers:
        - name: proxy
          restartPolicy: Always
          livenessProbe: { tcpSocket: { port: http } }
          startupProbe: { tcpSocket: { port: http } }
      containers: [{ name: app, ports: [{ name: http, containerPort: 8080 }] }]
    findings:
      - at: /initContainers/0/livenessProbe/tcpSocket/port
        message: the livenessProbe of init container "proxy" names the port "http", which it does not declare
      - at: /initContainers/0/startupProbe/tcpSocket/port
        message: the startupProbe of init container "proxy" names the port "http", which it does not declare
  - name: an unknown operator may add the port
    object:
      apiVersion: example.com/v1
      kind: Server
      spec:
        { template: { spec: { containers: [{ name: app, image: app, readinessProbe: { httpGet: { port: http } } }] } } }
    findings:
      - at: /spec/template/spec/containers/0/readinessProbe/httpGet/port
        message: the readinessProbe of container "app" names the port "http", which it does not declare
        severity: warning
