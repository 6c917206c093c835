pass:
  - name: each key is written once
    text: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: web
      data:
        mode: fast
        name: web
  - name: keys differ in letter case
    text: "{apiVersion: v1, kind: ConfigMap, data: {mode: a, Mode: b}}"
fail:
  - name: a key is written twice
    text: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: web
      data:
        mode: fast
        mode: safe
    findings:
      - { at: /data/mode, message: 'the key "mode" is repeated, and only its last value counts' }
  - name: three times, in different quotes, within a list
    text: |
      apiVersion: example.com/v1
      kind: Widget
      parts:
        - size: 1
          "size": 2
          'size': 3
    findings:
      - { at: /parts/0/size, message: 'the key "size" is repeated, and only its last value counts' }
  - name: within a value whose key is repeated too, in JSON
    text: '{"apiVersion": "v1", "kind": "ConfigMap", "data": {}, "data": {"a": "1", "a": "1"}}'
    findings:
      - { at: /data, message: 'the key "data" is repeated, and only its last value counts' }
      - { at: /data/a, message: 'the key "a" is repeated, and only its last value counts' }
  - name: two objects lack a separator
    text: |
      apiVersion: v1
      kind: Namespace
      apiVersion: v1
      kind: ServiceAccount
    findings:
      - { at: /apiVersion, message: 'the key "apiVersion" is repeated, and only its last value counts' }
      - { at: /kind, message: 'the key "kind" is repeated, and only its last value counts' }
