pass:
  - name: the key comes from a Secret
    pod:
      containers:
        - name: app
          env: [{ name: STRIPE, valueFrom: { secretKeyRef: { name: stripe, key: key } } }]
  - name: Stripe's publishable keys are public
    pod: { containers: [{ name: app, env: [{ name: STRIPE, value: pk_live_4fz }] }] }
  - name: a prefix without the rest of the form
    pod:
      containers:
        - name: app
          env:
            [
              { name: A, value: AKIA123 },
              { name: B, value: ghp_short },
              { name: C, value: xoxo-1 },
              { name: D, value: SG.1 },
            ]
fail:
  - name: a Stripe key in the manifest
    pod: { containers: [{ name: app, env: [{ name: STRIPE, value: sk_live_4fz }] }] }
    findings:
      - { at: /containers/0/env/0/value, message: container "app" has a Stripe secret key in the variable "STRIPE" }
  - name: the other forms
    pod:
      containers:
        - name: app
          env:
            - { name: A, value: "AKIAAAAABBBBCCCCDDDD\n" }
            - { name: B, value: ghp_aaaabbbbccccddddeeeeffffgggghhhhiiii }
            - { name: C, value: xoxb-1-2 }
            - { name: D, value: AIzaaaaabbbbccccddddeeeeffffgggghhhhiii }
            - { name: E, value: SG.aaaabbbbccccddddeeeeff.aaaabbbbccccddddeeeeffffgggghhhhiiiijjjjkkk }
    findings:
      - { at: /containers/0/env/0/value, message: container "app" has an AWS access key in the variable "A" }
      - { at: /containers/0/env/1/value, message: container "app" has a GitHub token in the variable "B" }
      - { at: /containers/0/env/2/value, message: container "app" has a Slack token in the variable "C" }
      - { at: /containers/0/env/3/value, message: container "app" has a Google API key in the variable "D" }
      - { at: /containers/0/env/4/value, message: container "app" has a SendGrid key in the variable "E" }
  - name: a placeholder is no error
    pod: { containers: [{ name: app, env: [{ name: SLACK, value: xoxb-your-token }] }] }
    findings:
      - at: /containers/0/env/0/value
        message: container "app" has a placeholder for a Slack token in the variable "SLACK"
        severity: info
