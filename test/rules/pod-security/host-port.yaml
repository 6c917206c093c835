pass:
  - name: a container port
    pod:
      containers: [{ name: app, ports: [{ containerPort: 8080 }] }]
  - name: zero means none
    pod:
      containers: [{ name: app, ports: [{ containerPort: 8080, hostPort: 0 }] }]
  - name: a value of the wrong type is skipped
    pod:
      containers: [{ name: app, ports: [{ containerPort: 8080, hostPort: "80" }] }]
  - name: hostNetwork fills in no hostPort in a template
    except: [Pod]
    pod:
      hostNetwork: true
      containers: [{ name: app, ports: [{ containerPort: 8080 }] }]
fail:
  - name: a host port
    pod:
      containers: [{ name: app, ports: [{ containerPort: 8080, hostPort: 80 }] }]
    findings:
      - { at: /containers/0/ports/0/hostPort, message: 'container "app" takes port 80 of the node' }
  - name: init containers count too
    pod:
      initContainers: [{ name: proxy, ports: [{ containerPort: 53 }, { containerPort: 54, hostPort: 54 }] }]
      containers: [{ name: app }]
    findings:
      - { at: /initContainers/0/ports/1/hostPort, message: 'init container "proxy" takes port 54 of the node' }
  - name: in a Pod with hostNetwork, the finding is the same before and after defaulting
    object:
      apiVersion: v1
      kind: Pod
      metadata: { name: agent }
      spec:
        hostNetwork: true
        containers:
          - name: app
            ports: [{ containerPort: 81 }, { containerPort: 82, hostPort: 0 }, { containerPort: 83, hostPort: 83 }]
    findings:
      - { at: /spec/containers/0/ports/0/hostPort, message: 'container "app" takes port 81 of the node' }
      - { at: /spec/containers/0/ports/1/hostPort, message: 'container "app" takes port 82 of the node' }
      - { at: /spec/containers/0/ports/2/hostPort, message: 'container "app" takes port 83 of the node' }
