pass:
  - name: the versions agree
    cluster:
      rayVersion: 2.52.0
      headGroupSpec: &head
        template: { spec: { containers: [{ name: ray, image: "rayproject/ray:2.52.0-py311" }] } }
  - name: only the components that both have count
    cluster: { rayVersion: v2.52, headGroupSpec: *head }
  - name: a rayVersion that is no version
    cluster: { rayVersion: nightly, headGroupSpec: *head }
  - name: tags that hold no Ray version, and sidecars
    cluster:
      rayVersion: 2.52.0
      headGroupSpec:
        template: { spec: { containers: [{ image: "acme/app:1.4.0" }, { image: "rayproject/ray:2.9.0" }] } }
      workerGroupSpecs:
        - template: { spec: { containers: [{ image: "rayproject/ray:nightly" }] } }
        - template: { spec: { containers: [{ image: "10.0.0.1/ray" }] } }
        - template: { spec: { containers: [{ image: "localhost:5000/ray" }] } }
        - template: { spec: { containers: [{ image: "acme/app:3.1.0-py310" }] } }
fail:
  - name: the head's image is newer
    cluster: { rayVersion: 2.46.0, headGroupSpec: *head }
    findings:
      - at: /headGroupSpec/template/spec/containers/0/image
        message: the head group runs Ray 2.52.0, but rayVersion is "2.46.0"
  - name: workers and the autoscaler count, whatever follows the version
    cluster:
      rayVersion: 2.52.0
      headGroupSpec: *head
      autoscalerOptions: { image: "r.example:5000/ray:2.9.3-gpu" }
      workerGroupSpecs:
        - groupName: pinned
          template:
            spec:
              containers:
                - image: ray:2.9.0@sha256:0000000000000000000000000000000000000000000000000000000000000000
        - groupName: ml
          template: { spec: { containers: [{ image: "rayproject/ray-ml:2.46.0.0e19ea-py39" }] } }
        - groupName: own
          template: { spec: { containers: [{ image: "acme/trainer:2.40.0-py310" }] } }
    findings:
      - at: /autoscalerOptions/image
        message: the autoscaler runs Ray 2.9.3, but rayVersion is "2.52.0"
      - at: /workerGroupSpecs/0/template/spec/containers/0/image
        message: worker group "pinned" runs Ray 2.9.0, but rayVersion is "2.52.0"
      - at: /workerGroupSpecs/1/template/spec/containers/0/image
        message: worker group "ml" runs Ray 2.46.0, but rayVersion is "2.52.0"
      - at: /workerGroupSpecs/2/template/spec/containers/0/image
        message: worker group "own" runs Ray 2.40.0, but rayVersion is "2.52.0"
  - name: an image that the parameter names
    parameters: { images: [ghcr.io/acme/*] }
    cluster:
      rayVersion: 2.52.0
      headGroupSpec: { template: { spec: { containers: [{ image: "ghcr.io/acme/serve:2.50.1" }] } } }
    findings:
      - at: /headGroupSpec/template/spec/containers/0/image
        message: the head group runs Ray 2.50.1, but rayVersion is "2.52.0"
