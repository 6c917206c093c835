pass:
  - name: each name is used once
    pod: { containers: [{ name: app, env: [{ name: HOST, value: db }, { name: PORT, value: "5432" }] }] }
  - name: other containers and other cases
    pod:
      containers: [{ name: a, env: [{ name: PROXY }, { name: proxy }] }, { name: b, env: [{ name: PROXY }] }]
  - name: the later value builds on the earlier
    pod: { containers: [{ name: app, env: [{ name: OPTS, value: -a }, { name: OPTS, value: $(OPTS) -b }] }] }
fail:
  - name: a name is repeated
    pod: { containers: [{ name: app, env: [{ name: HOST, value: old }, { name: HOST, value: new }] }] }
    findings:
      - { at: /containers/0/env/1/name, message: container "app" sets the variable "HOST" again }
    fixed: { containers: [{ name: app, env: [{ name: HOST, value: new }] }] }
  - name: three times
    pod: { containers: [{ name: app, env: [{ name: A, value: a }, { name: A }, { name: B }, { name: A, value: c }] }] }
    findings:
      - { at: /containers/0/env/1/name, message: container "app" sets the variable "A" again }
      - { at: /containers/0/env/3/name, message: container "app" sets the variable "A" again }
    fixed: { containers: [{ name: app, env: [{ name: B }, { name: A, value: c }] }] }
  - name: no fix where another variable uses the earlier value
    pod:
      containers:
        - { name: app, env: [{ name: HOST, value: old }, { name: URL, value: //$(HOST)/ }, { name: HOST, value: new }] }
    findings:
      - { at: /containers/0/env/2/name, message: container "app" sets the variable "HOST" again }
