pass:
  - name: the variable has a value, or may have one
    object: &sound
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: web }
      data: { host: "web.${DOMAIN}" }
  - name: nothing substitutes it
    delivery: { isFinal: true }
    object: &settings { <<: *sound, data: { host: "web.${DOMIAN}" } }
fail:
  - name: postBuild defines only DOMAIN
    delivery: { undefinedVariables: [{ name: DOMIAN, paths: [/data/host], nearest: DOMAIN }] }
    object: *settings
    findings:
      - at: /data/host
        message: &domain the variable "DOMIAN" is not defined, so Flux 2.9 fails the build, and earlier versions put nothing there
  - name: each place and each variable has a finding
    delivery:
      undefinedVariables:
        - { name: DOMIAN, paths: [/spec/rules/0/host, /metadata/annotations/example.com~1host] }
        - { name: app, paths: [/spec/rules/0/host] }
    object:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: { name: web, annotations: { example.com/host: "${DOMIAN}" } }
      spec: { rules: [{ host: "${app}.${DOMIAN}" }] }
    findings:
      - { at: /metadata/annotations/example.com~1host, message: *domain }
      - { at: /spec/rules/0/host, message: *domain }
      - at: /spec/rules/0/host
        message: the variable "app" is not defined, so Flux 2.9 fails the build, and earlier versions put nothing there
  - name: a key holds it
    delivery: { undefinedVariables: [{ name: DOMIAN, paths: ["/metadata/labels/${DOMIAN}"] }] }
    object: { apiVersion: v1, kind: Namespace, metadata: { name: web, labels: { "${DOMIAN}": owner } } }
    findings: [{ at: "/metadata/labels/${DOMIAN}", message: *domain }]
  - name: a path that the object lacks loses no finding
    delivery: { undefinedVariables: [{ name: DOMIAN, paths: [/data/host/0/name] }] }
    object: *settings
    findings: [{ at: /data/host, message: *domain }]
  - name: a password happens to hold the signs
    delivery: { undefinedVariables: [{ name: k9Zq, paths: [/stringData/login] }] }
    object: { apiVersion: v1, kind: Secret, metadata: { name: web }, stringData: { login: "x7${k9Zq}w" } }
    findings:
      - at: /stringData/login
        message: the value holds a variable that is not defined, so Flux 2.9 fails the build, and earlier versions put nothing there
  - name: a Secret takes its value from a variable
    delivery: { undefinedVariables: [{ name: db_login, paths: [/stringData/login] }] }
    object: { apiVersion: v1, kind: Secret, metadata: { name: web }, stringData: { login: "${db_login}" } }
    findings:
      - at: /stringData/login
        message: the variable "db_login" is not defined, so Flux 2.9 fails the build, and earlier versions put nothing there
