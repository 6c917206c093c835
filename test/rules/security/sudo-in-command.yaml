pass:
  - name: the program itself
    pod:
      containers: [{ name: app, command: [nginx] }]
  - name: an argument
    pod:
      containers: [{ name: app, command: [apt-get, install, sudo] }]
  - name: a script that installs it
    pod:
      containers: [{ name: app, command: [sh, -ec], args: ["apt-get install \\\n  sudo && cat /etc/sudoers"] }]
  - name: quotes and comments
    pod:
      containers: [{ name: app, command: [sh, -ec], args: ["echo \"a; sudo b\" 'c | sudo d' # e; sudo f\nsudoku"] }]
  - name: a quote that never ends
    pod:
      containers: [{ name: app, command: [sh, -ec], args: ['echo "; sudo a'] }]
fail:
  - name: the command
    pod:
      containers: [{ name: app, command: [sudo, nginx] }]
    findings:
      - at: /containers/0/command/0
        message: 'container "app" runs sudo'
  - name: a path after an init process
    pod:
      containers: [{ name: app, command: [tini, --, /usr/bin/sudo, nginx] }]
    findings:
      - at: /containers/0/command/2
        message: 'container "app" runs sudo'
  - name: later in a script
    pod:
      containers: [{ name: app, command: [sh, -ec], args: ["# prepare\ncd /data && \\\n  LANG=C sudo chown app ."] }]
    findings:
      - at: /containers/0/args/0
        message: 'container "app" runs sudo'
  - name: in a condition
    pod:
      containers: [{ name: app, command: [sh, -ec], args: ["if true; then sudo id; fi"] }]
    findings:
      - at: /containers/0/args/0
        message: 'container "app" runs sudo'
  - name: in a substitution
    pod:
      containers: [{ name: app, command: [sh, -ec], args: ["echo $(sudo id)"] }]
    findings:
      - at: /containers/0/args/0
        message: 'container "app" runs sudo'
  - name: in a hook
    pod:
      containers: [{ name: app, lifecycle: { postStart: { exec: { command: [sh, -c, "sudo id"] } } } }]
    findings:
      - at: /containers/0/lifecycle/postStart/exec/command/2
        message: 'container "app" runs sudo'
