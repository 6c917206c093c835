apiVersion: example.com/v1
kind: Backup
metadata: { name: nightly, namespace: shop }
spec:
  bucket: Shop Backups
---
apiVersion: example.com/v1
kind: Backup
metadata: { name: weekly, namespace: shop }
spec:
  bucket: shop-backups
  keepAtLeast: 10
  keepAtMost: 7
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: backups.example.com }
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Backup, plural: backups }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                bucket: { type: string, pattern: "^[a-z0-9-]+$" }
                keepAtLeast: { type: integer, default: 1 }
                keepAtMost: { type: integer, default: 30 }
              x-kubernetes-validations:
                - rule: self.keepAtLeast <= self.keepAtMost
                  message: keepAtLeast is above keepAtMost
