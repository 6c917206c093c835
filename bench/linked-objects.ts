/** Generates apps whose objects refer to each other, and all carry one label. */

/** What a benchmark may vary. Each function is given the app's own name. */
export interface Shape {
  /** Undefined leaves it out. */
  namespace: string | undefined;
  objectName(app: string): string;
  /** The labels that the Service and the budget select. */
  selector(app: string): Record<string, string>;
}

export interface GeneratedFile {
  name: string;
  text: string;
}

export const OBJECTS_AN_APP = 4;
export const SHARED_LABEL = { "part-of": "shop" };

export const LINKED: Shape = {
  namespace: "shop",
  objectName: (app) => app,
  selector: (app) => ({ ...SHARED_LABEL, app }),
};

/** The budget has `maxUnavailable`: `minAvailable` would flatter us, as kube-linter takes over three times as long. */
function manifestOf(app: string, shape: Shape): string {
  const name = shape.objectName(app);
  const labels = JSON.stringify({ ...SHARED_LABEL, app });
  const selector = JSON.stringify(shape.selector(app));
  const metadata = `metadata:
  name: ${name}${shape.namespace ? `\n  namespace: ${shape.namespace}` : ""}
  labels: ${labels}`;
  return `apiVersion: apps/v1
kind: Deployment
${metadata}
spec:
  replicas: 3
  selector:
    matchLabels: ${labels}
  template:
    metadata:
      labels: ${labels}
    spec:
      serviceAccountName: ${name}
      containers:
        - name: app
          image: registry.example.com/shop/${app}:1.0.0
          ports:
            - name: http
              containerPort: 8080
          readinessProbe:
            httpGet:
              path: /ready
              port: http
          resources:
            requests:
              cpu: 100m
            limits:
              memory: 256Mi
---
apiVersion: v1
kind: Service
${metadata}
spec:
  selector: ${selector}
  ports:
    - port: 80
      targetPort: http
---
apiVersion: v1
kind: ServiceAccount
${metadata}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
${metadata}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: ${selector}
`;
}

/** One file for each app, with its Deployment, Service, ServiceAccount and PodDisruptionBudget. */
export function linkedFiles(objects: number, shape: Shape = LINKED): GeneratedFile[] {
  return Array.from({ length: Math.ceil(objects / OBJECTS_AN_APP) }, (_, index) => ({
    name: `app-${index}.yaml`,
    text: manifestOf(`app-${index}`, shape),
  }));
}
