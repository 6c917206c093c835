pass:
  - name: another socket
    pod: { volumes: [{ name: metrics, hostPath: { path: /run/metrics.sock } }] }
  - name: a socket that a sidecar serves
    pod:
      containers: [{ name: app, volumeMounts: [{ name: docker, mountPath: /var/run/docker.sock }] }]
      volumes: [{ name: docker, emptyDir: {} }]
fail:
  - name: Docker's socket, even read-only
    pod:
      containers: [{ name: app, volumeMounts: [{ name: docker, mountPath: /docker.sock, readOnly: true }] }]
      volumes: [{ name: docker, hostPath: { path: /var/run/docker.sock } }]
    findings:
      - at: /volumes/0/hostPath/path
        message: volume "docker" mounts the container runtime's socket "/var/run/docker.sock"
  - name: the other runtimes, however the path is spelled
    pod:
      volumes:
        - { name: a, hostPath: { path: /run/k3s/containerd/containerd.sock } }
        - { name: b, hostPath: { path: /run/crio/crio.sock/ } }
        - { name: c, hostPath: { path: /run/cri-dockerd.sock/. } }
    findings:
      - at: /volumes/0/hostPath/path
        message: volume "a" mounts the container runtime's socket "/run/k3s/containerd/containerd.sock"
      - {
          at: /volumes/1/hostPath/path,
          message: volume "b" mounts the container runtime's socket "/run/crio/crio.sock/",
        }
      - {
          at: /volumes/2/hostPath/path,
          message: volume "c" mounts the container runtime's socket "/run/cri-dockerd.sock/.",
        }
