pass:
  - name: ordinary settings
    pod:
      containers:
        [
          {
            name: app,
            image: "registry.k8s.io/git-sync/git-sync:v4.4.0",
            args: [--git-gc=auto],
            env: [{ name: GITSYNC_REF, value: main }],
          },
        ]
  - name: the default, spelt out
    pod:
      containers:
        [
          {
            name: app,
            image: "registry.k8s.io/git-sync/git-sync:v4.4.0",
            args: [--git=git, --git, git],
            env: [{ name: GITSYNC_GIT, value: git }],
          },
        ]
  - name: another program's flag
    pod:
      containers: [{ name: app, image: "tool:1", args: [--git=/opt/git] }]
fail:
  - name: the variable
    pod:
      containers:
        [
          {
            name: app,
            image: "registry.k8s.io/git-sync/git-sync:v4.4.0",
            env: [{ name: GITSYNC_GIT, value: /data/run }],
          },
        ]
    findings:
      - at: /containers/0/env/0
        message: 'container "app" replaces git-sync''s git command with GITSYNC_GIT'
  - name: version 3's variable, from a ConfigMap
    pod:
      containers:
        [{ name: app, env: [{ name: GIT_SYNC_GIT, valueFrom: { configMapKeyRef: { name: sync, key: git } } }] }]
    findings:
      - at: /containers/0/env/0
        message: 'container "app" replaces git-sync''s git command with GIT_SYNC_GIT'
  - name: the flag, in both spellings
    pod:
      containers:
        [{ name: app, image: "registry.k8s.io/git-sync/git-sync:v4.4.0", args: [--git=/data/run, --git, /data/run] }]
    findings:
      - at: /containers/0/args/0
        message: 'container "app" replaces git-sync''s git command with --git'
      - at: /containers/0/args/1
        message: 'container "app" replaces git-sync''s git command with --git'
