pass:
  - name: the policy is Always
    pod: &always { containers: [{ name: app, image: "app:1.0", imagePullPolicy: Always }] }
  - name: it defaults to Always for a moving tag
    pod: { containers: [{ name: a, image: "app:latest" }, { name: b, image: "host:5000/app" }] }
  - name: placeholders are skipped
    pod: { containers: [{ name: a, image: $IMAGE }, { name: b, image: "app:1.0", imagePullPolicy: $POLICY }] }
fail:
  - name: it defaults to IfNotPresent for a version
    pod: { containers: [{ name: app, image: "app:1.0" }] }
    findings: &ifNotPresent
      - { at: /containers/0/imagePullPolicy, message: container "app" has the pull policy IfNotPresent }
    fixed: *always
  - name: as the API server fills it in
    pod: { containers: [{ name: app, image: "app:1.0", imagePullPolicy: IfNotPresent }] }
    findings: *ifNotPresent
    fixed: *always
  - name: Never, with a moving tag
    pod: { containers: [{ name: app, image: app, imagePullPolicy: Never }] }
    findings:
      - { at: /containers/0/imagePullPolicy, message: container "app" has the pull policy Never }
    fixed: { containers: [{ name: app, image: app, imagePullPolicy: Always }] }
