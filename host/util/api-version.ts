/** The core group is "". */
export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
}

/** Returns a name such as `Service` or `apps/Deployment`. */
export function qualifiedKind({ apiVersion, kind }: { apiVersion: string; kind: string }): string {
  const group = groupOf(apiVersion);
  return group ? `${group}/${kind}` : kind;
}
