pass:
  - name: a claim
    pod:
      containers: [{ name: app }]
      volumes: [{ name: data, persistentVolumeClaim: { claimName: data } }]
  - name: the other allowed types
    pod:
      containers: [{ name: app }]
      volumes:
        - { name: a, configMap: { name: a } }
        - { name: b, csi: { driver: b.example.com } }
        - { name: c, downwardAPI: {} }
        - { name: d, emptyDir: {} }
        - { name: e, ephemeral: {} }
        - { name: f, image: { reference: "models:1" } }
        - { name: g, projected: {} }
        - { name: h, secret: { secretName: h } }
  - name: no source means emptyDir
    pod:
      containers: [{ name: app }]
      volumes: [{ name: a }, { name: b, emptyDir: null }, { name: c, nfs: null }]
  - name: a key that the API server drops is no source
    pod:
      containers: [{ name: app }]
      volumes: [{ name: data, emptydir: {} }]
  - name: an allowed source wins over another
    pod:
      containers: [{ name: app }]
      volumes: [{ name: data, nfs: { server: files, path: /data }, secret: { secretName: data } }]
  - name: a value of the wrong type is skipped
    pod:
      containers: [{ name: app }]
      volumes: [{ name: data, nfs: "files:/data" }]
fail:
  - name: an NFS share
    pod:
      containers: [{ name: app }]
      volumes: [{ name: data, nfs: { server: files, path: /data } }]
    findings:
      - { at: /volumes/0/nfs, message: 'volume "data" is of the restricted type nfs' }
  - name: hostPath and flexVolume
    pod:
      containers: [{ name: app }]
      volumes: [{ name: logs, hostPath: { path: /var/log } }, { name: data, flexVolume: { driver: acme/disk } }]
    findings:
      - { at: /volumes/0/hostPath, message: 'volume "logs" is of the restricted type hostPath' }
      - { at: /volumes/1/flexVolume, message: 'volume "data" is of the restricted type flexVolume' }
  - name: a null source does not excuse another
    pod:
      containers: [{ name: app }]
      volumes: [{ name: data, emptyDir: null, gitRepo: { repository: site } }]
    findings:
      - { at: /volumes/0/gitRepo, message: 'volume "data" is of the restricted type gitRepo' }
