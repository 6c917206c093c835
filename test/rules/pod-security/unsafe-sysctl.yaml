pass:
  - name: a safe sysctl
    pod:
      securityContext: { sysctls: [{ name: net.ipv4.tcp_syncookies, value: "1" }] }
      containers: [{ name: app }]
  - name: those allowed from v1.0
    settings: { podSecurity: { level: baseline, version: v1.0 } }
    pod:
      securityContext:
        sysctls:
          - { name: kernel.shm_rmid_forced }
          - { name: net.ipv4.ip_local_port_range }
          - { name: net.ipv4.ip_unprivileged_port_start }
          - { name: net.ipv4.ping_group_range }
          - { name: net.ipv4.tcp_syncookies }
      containers: [{ name: app }]
  - name: those allowed from v1.27
    settings: { podSecurity: { level: baseline, version: v1.27 } }
    pod: &from27
      securityContext:
        sysctls:
          - { name: net.ipv4.ip_local_reserved_ports }
      containers: [{ name: app }]
  - name: those allowed from v1.29
    settings: { podSecurity: { level: baseline, version: v1.29 } }
    pod: &from29
      securityContext:
        sysctls:
          - { name: net.ipv4.tcp_fin_timeout }
          - { name: net.ipv4.tcp_keepalive_intvl }
          - { name: net.ipv4.tcp_keepalive_probes }
          - { name: net.ipv4.tcp_keepalive_time }
      containers: [{ name: app }]
  - name: those allowed from v1.32
    settings: { podSecurity: { level: baseline, version: v1.32 } }
    pod: &from32
      securityContext:
        sysctls:
          - { name: net.ipv4.tcp_rmem }
          - { name: net.ipv4.tcp_wmem }
      containers: [{ name: app }]
  - name: those allowed from v1.37
    settings: { podSecurity: { level: baseline, version: v1.37 } }
    pod: &from37
      securityContext:
        sysctls:
          - { name: net.ipv4.tcp_notsent_lowat }
          - { name: net.ipv4.tcp_slow_start_after_idle }
      containers: [{ name: app }]
  - name: the newest list holds when no standard is set
    pod: *from37
fail:
  - name: an unlisted sysctl
    pod:
      securityContext: { sysctls: [{ name: net.core.somaxconn, value: "1024" }] }
      containers: [{ name: app }]
    findings:
      - { at: /securityContext/sysctls/0/name, message: 'the pod sets the unsafe sysctl "net.core.somaxconn"' }
  - name: names are compared exactly
    pod:
      securityContext:
        sysctls:
          - { name: net/ipv4/tcp_syncookies }
          - { name: net.ipv6.tcp_syncookies }
          - { name: net.ipv4.tcp }
      containers: [{ name: app }]
    findings:
      - { at: /securityContext/sysctls/0/name, message: 'the pod sets the unsafe sysctl "net/ipv4/tcp_syncookies"' }
      - { at: /securityContext/sysctls/1/name, message: 'the pod sets the unsafe sysctl "net.ipv6.tcp_syncookies"' }
      - { at: /securityContext/sysctls/2/name, message: 'the pod sets the unsafe sysctl "net.ipv4.tcp"' }
  - name: those of v1.27, a version earlier
    settings: { podSecurity: { level: baseline, version: v1.26 } }
    pod: *from27
    findings:
      - {
          at: /securityContext/sysctls/0/name,
          message: 'the pod sets the unsafe sysctl "net.ipv4.ip_local_reserved_ports"',
        }
  - name: those of v1.29, a version earlier
    settings: { podSecurity: { level: baseline, version: v1.28 } }
    pod: *from29
    findings:
      - { at: /securityContext/sysctls/0/name, message: 'the pod sets the unsafe sysctl "net.ipv4.tcp_fin_timeout"' }
      - {
          at: /securityContext/sysctls/1/name,
          message: 'the pod sets the unsafe sysctl "net.ipv4.tcp_keepalive_intvl"',
        }
      - {
          at: /securityContext/sysctls/2/name,
          message: 'the pod sets the unsafe sysctl "net.ipv4.tcp_keepalive_probes"',
        }
      - { at: /securityContext/sysctls/3/name, message: 'the pod sets the unsafe sysctl "net.ipv4.tcp_keepalive_time"' }
  - name: those of v1.32, a version earlier
    settings: { podSecurity: { level: baseline, version: v1.31 } }
    pod: *from32
    findings:
      - { at: /securityContext/sysctls/0/name, message: 'the pod sets the unsafe sysctl "net.ipv4.tcp_rmem"' }
      - { at: /securityContext/sysctls/1/name, message: 'the pod sets the unsafe sysctl "net.ipv4.tcp_wmem"' }
  - name: those of v1.37, a version earlier
    settings: { podSecurity: { level: baseline, version: v1.36 } }
    pod: *from37
    findings:
      - { at: /securityContext/sysctls/0/name, message: 'the pod sets the unsafe sysctl "net.ipv4.tcp_notsent_lowat"' }
      - {
          at: /securityContext/sysctls/1/name,
          message: 'the pod sets the unsafe sysctl "net.ipv4.tcp_slow_start_after_idle"',
        }
