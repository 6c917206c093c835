pass:
  - name: the flags are in args
    pod: { containers: [{ name: app, args: [--port=8080] }] }
  - name: a program comes first
    pod: { containers: [{ name: app, command: [/app, --port=8080] }] }
  - name: an empty or mistyped command
    pod: { containers: [{ name: a, command: [] }, { name: b, command: --port=8080 }] }
fail:
  - name: the flags are in command
    pod: { containers: [{ name: app, command: [--port=8080] }] }
    findings:
      - at: /containers/0/command/0
        message: the command of container "app" starts with a flag, not a program
  - name: an unknown operator may put a program first
    object:
      { apiVersion: example.com/v1, kind: Server, spec: { containers: [{ name: app, image: app, command: [-v] }] } }
    findings:
      - at: /spec/containers/0/command/0
        message: the command of container "app" starts with a flag, not a program
        severity: warning
