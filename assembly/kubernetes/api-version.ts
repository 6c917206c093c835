/** "" for the core group. */
export function groupOf(apiVersion: string): string {
  return apiVersion.substring(0, max(0, apiVersion.indexOf("/")));
}
