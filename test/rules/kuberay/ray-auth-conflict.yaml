pass:
  - name: Kubernetes tokens in a RayCluster
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: example }
      spec:
        authOptions: { mode: token, enableK8sTokenAuth: true }
  - name: a Secret without Kubernetes tokens
    cluster:
      authOptions: { mode: token, secretName: ray-token, enableK8sTokenAuth: false }
  - name: an empty secretName
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: example }
      spec:
        authOptions: { mode: token, enableK8sTokenAuth: true, secretName: "" }
fail:
  - name: no mode
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: example }
      spec:
        authOptions: { enableK8sTokenAuth: true }
    findings:
      - at: /spec/authOptions/enableK8sTokenAuth
        message: enableK8sTokenAuth needs mode token, but mode is not set
    fixed:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: example }
      spec:
        authOptions: { mode: token, enableK8sTokenAuth: true }
  - name: authentication is disabled, so there is no fix
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: example }
      spec:
        authOptions: { mode: disabled, enableK8sTokenAuth: true }
    findings:
      - at: /spec/authOptions/mode
        message: enableK8sTokenAuth needs mode token, but mode is "disabled"
  - name: outside a RayCluster
    except: [ray.io/RayCluster]
    cluster:
      authOptions: { mode: token, enableK8sTokenAuth: true }
    findings:
      - at: /authOptions/enableK8sTokenAuth
        message: enableK8sTokenAuth is supported only in a RayCluster
  - name: a cluster that kept its Secret
    object:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: { name: analytics, namespace: ml }
      spec:
        rayVersion: 2.55.0
        authOptions: { mode: token, enableK8sTokenAuth: true, secretName: ray-token }
        headGroupSpec:
          rayStartParams: { dashboard-host: 0.0.0.0 }
          template:
            spec:
              containers:
                - name: head
                  image: rayproject/ray:2.55.0-py311
                  resources: { limits: { cpu: 2, memory: 4Gi } }
    findings:
      - at: /spec/authOptions/secretName
        message: secretName is set together with enableK8sTokenAuth
