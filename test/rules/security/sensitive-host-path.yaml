pass:
  - name: one file of a system directory
    pod: { volumes: [{ name: zone, hostPath: { path: /etc/localtime } }] }
  - name: a name that only starts like one
    pod: { volumes: [{ name: data, hostPath: { path: /etcd } }] }
  - name: no path
    pod: { volumes: [{ name: a, hostPath: {} }, { name: b, emptyDir: {} }] }
fail:
  - name: the node's configuration
    pod: { volumes: [{ name: etc, hostPath: { path: /etc } }] }
    findings:
      - { at: /volumes/0/hostPath/path, message: volume "etc" mounts the node's system directory "/etc" }
  - name: paths are cleaned first
    pod:
      volumes: [{ name: a, hostPath: { path: //var/./run/ } }, { name: b, hostPath: { path: /tmp/../.. } }]
    findings:
      - { at: /volumes/0/hostPath/path, message: volume "a" mounts the node's system directory "//var/./run/" }
      - { at: /volumes/1/hostPath/path, message: volume "b" mounts the node's system directory "/tmp/../.." }
