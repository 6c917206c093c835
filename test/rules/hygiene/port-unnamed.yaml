pass:
  - name: the port has a name
    pod: { containers: [{ name: app, ports: [{ name: http, containerPort: 8080 }] }] }
  - name: a Service's port has a name
    object: { apiVersion: v1, kind: Service, spec: { ports: [{ name: http, port: 80 }] } }
  - name: Knative reserves the names of ports
    object:
      apiVersion: serving.knative.dev/v1
      kind: Service
      spec: { template: { spec: { containers: [{ ports: [{ containerPort: 8080 }] }] } } }
fail:
  - name: a container's port
    except: [serving.knative.dev]
    pod: { containers: [{ name: app, ports: [{ containerPort: 8080 }] }] }
    findings:
      - { at: /containers/0/ports/0/name, message: port 8080 of container "app" has no name }
  - name: a Service's port
    object: { apiVersion: v1, kind: Service, spec: { ports: [{ port: 80 }] } }
    findings:
      - { at: /spec/ports/0/name, message: port 80 of the Service has no name }
