# Every schema accepts this cluster. Its workers are killed once Ray's object store fills up.
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: training
  namespace: ml
spec:
  rayVersion: "2.52.0"
  headGroupSpec:
    template:
      spec:
        containers:
          - name: ray
            image: rayproject/ray:2.52.0
            resources:
              limits: { cpu: 2, memory: 4Gi }
  workerGroupSpecs:
    - groupName: cpu
      replicas: 2
      minReplicas: 1
      maxReplicas: 4
      template:
        spec:
          containers:
            - name: ray
              image: rayproject/ray:2.46.0
              resources:
                limits: { cpu: 4, memory: 8Gi }
              volumeMounts:
                - { name: shm, mountPath: /dev/shm }
          volumes:
            - name: shm
              emptyDir:
                medium: Memory
                sizeLimit: 16Gi
