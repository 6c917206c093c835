pass:
  - name: the container has a name
    pod: { containers: [{ name: app, image: "app:1.0" }] }
  - name: Knative names its containers
    object:
      apiVersion: serving.knative.dev/v1
      kind: Service
      spec: &nameless { template: { spec: { containers: [{ image: "app:1.0" }] } } }
  - name: an unknown operator may do so too
    object: { apiVersion: example.com/v1, kind: Function, spec: *nameless }
  - name: KubeRay names its autoscaler
    cluster: { autoscalerOptions: { image: "ray:2.9.0" } }
  - name: a value of the wrong type is skipped
    pod: { containers: [{ name: 7 }] }
fail:
  - name: the container has no name
    except: [serving.knative.dev]
    pod: { containers: [{ image: "app:1.0" }] }
    findings:
      - { at: /containers/0/name, message: "container #1 has no name" }
  - name: a blank name
    except: [serving.knative.dev]
    pod: { initContainers: [{ name: setup }, { name: " " }] }
    findings:
      - { at: /initContainers/1/name, message: "init container #2 has no name" }
