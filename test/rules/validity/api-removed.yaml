pass:
  - name: the version is current
    object: { apiVersion: batch/v1, kind: CronJob, metadata: { name: report } }
  - name: the target has not deprecated it yet
    settings: { kubernetesVersion: "1.28" }
    object: { apiVersion: flowcontrol.apiserver.k8s.io/v1beta3, kind: FlowSchema }
  - name: Endpoints before 1.33
    settings: { kubernetesVersion: "1.32" }
    object: { apiVersion: v1, kind: Endpoints }
  - name: a custom resource has a built-in kind's name
    object: { apiVersion: apps.kruise.io/v1beta1, kind: StatefulSet }
  - name: the version never had this kind
    object: { apiVersion: batch/v1beta1, kind: Job }
fail:
  - name: only the version changed
    object: { apiVersion: batch/v1beta1, kind: CronJob, metadata: { name: report } }
    findings:
      - { at: /apiVersion, message: batch/v1beta1 CronJob was removed in Kubernetes 1.25; batch/v1 replaces it }
    fixed: { apiVersion: batch/v1, kind: CronJob, metadata: { name: report } }
  - name: the fields changed too
    object: { apiVersion: extensions/v1beta1, kind: Ingress }
    findings:
      - at: /apiVersion
        message: extensions/v1beta1 Ingress was removed in Kubernetes 1.22; networking.k8s.io/v1 replaces it
  - name: an empty selector changed its meaning
    object: { apiVersion: policy/v1beta1, kind: PodDisruptionBudget }
    findings:
      - at: /apiVersion
        message: policy/v1beta1 PodDisruptionBudget was removed in Kubernetes 1.25; policy/v1 replaces it
  - name: the kind is gone
    object: { apiVersion: policy/v1beta1, kind: PodSecurityPolicy }
    findings:
      - { at: /apiVersion, message: policy/v1beta1 PodSecurityPolicy was removed in Kubernetes 1.25 }
  - name: the target still serves it
    settings: { kubernetesVersion: "1.25" }
    object: { apiVersion: autoscaling/v2beta2, kind: HorizontalPodAutoscaler }
    findings:
      - at: /apiVersion
        severity: warning
        message: autoscaling/v2beta2 HorizontalPodAutoscaler is deprecated since Kubernetes 1.23 and goes in 1.26; autoscaling/v2 replaces it
    fixed: { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler }
  - name: the replacement is one that the target has
    settings: { kubernetesVersion: "1.26" }
    object: { apiVersion: flowcontrol.apiserver.k8s.io/v1beta1, kind: PriorityLevelConfiguration }
    findings:
      - at: /apiVersion
        message: flowcontrol.apiserver.k8s.io/v1beta1 PriorityLevelConfiguration was removed in Kubernetes 1.26; flowcontrol.apiserver.k8s.io/v1beta3 replaces it
  - name: only the generated table knows the removal
    object: { apiVersion: resource.k8s.io/v1alpha2, kind: ResourceClaim }
    findings:
      - at: /apiVersion
        message: resource.k8s.io/v1alpha2 ResourceClaim was removed in Kubernetes 1.31; resource.k8s.io/v1 replaces it
  - name: a removal that is planned for a target beyond the tables
    settings: { kubernetesVersion: "1.38" }
    object: { apiVersion: resource.k8s.io/v1beta1, kind: ResourceClaim }
    findings:
      - at: /apiVersion
        message: resource.k8s.io/v1beta1 ResourceClaim was removed in Kubernetes 1.38; resource.k8s.io/v1 replaces it
  - name: an alpha MutatingAdmissionPolicy has no planned removal
    settings: { kubernetesVersion: "1.39" }
    object: { apiVersion: admissionregistration.k8s.io/v1alpha1, kind: MutatingAdmissionPolicy }
    findings:
      - at: /apiVersion
        severity: warning
        message: admissionregistration.k8s.io/v1alpha1 MutatingAdmissionPolicy is deprecated since Kubernetes 1.35; admissionregistration.k8s.io/v1 replaces it
  - name: an alpha DeviceTaintRule has no planned removal
    settings: { kubernetesVersion: "1.39" }
    object: { apiVersion: resource.k8s.io/v1alpha3, kind: DeviceTaintRule }
    findings:
      - at: /apiVersion
        severity: warning
        message: resource.k8s.io/v1alpha3 DeviceTaintRule is deprecated since Kubernetes 1.36; resource.k8s.io/v1 replaces it
  - name: deprecated with no removal planned
    object: { apiVersion: v1, kind: Endpoints }
    findings:
      - { at: /apiVersion, severity: warning, message: v1 Endpoints is deprecated since Kubernetes 1.33 }
