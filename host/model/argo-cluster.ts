/** Argo CD knows each cluster by a Secret. This is all that is kept of one, so it holds no credentials. */

import { isMap, isString } from "../util/values.ts";

export const SECRET_TYPE = "argocd.argoproj.io/secret-type";

export interface ArgoCluster {
  name: string;
  server: string;
  project?: string;
  labels: Record<string, string>;
  annotations: Record<string, string>;
}

/** `kubectl apply` and its like leave a copy of the whole Secret in an annotation. */
const COPY_OF_SECRET = /"(?:data|stringData)"\s*:/;

export function textsIn(map: unknown): Record<string, string> {
  const entries = Object.entries(isMap(map) ? map : {});
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => isString(entry[1])));
}

/** `datum` gives the decoded value of one of the Secret's keys. */
export function clusterIn(metadata: unknown, datum: (key: string) => string): ArgoCluster {
  const { labels, annotations } = isMap(metadata) ? metadata : {};
  const harmless = Object.entries(textsIn(annotations)).filter(([, text]) => !COPY_OF_SECRET.test(text));
  return {
    ...{ name: datum("name"), server: datum("server"), project: datum("project") },
    labels: textsIn(labels),
    annotations: Object.fromEntries(harmless),
  };
}
