/** Kustomize reads other files through these fields, and it fetches a URL in any of them. */

export type Role = "patch" | "data" | "settings";

export interface FileField {
  field: string;
  role: Role;
  mayBeInline?: boolean;
}

const GENERATOR_FIELDS = ["files[]", "envs[]", "env"];

export const FILE_FIELDS: FileField[] = [
  { field: "patches[].path", role: "patch" },
  // Kustomize refuses this form since version 5, but the file is a patch all the same.
  { field: "patches[]", role: "patch", mayBeInline: true },
  { field: "patchesJson6902[].path", role: "patch" },
  { field: "patchesStrategicMerge[]", role: "patch", mayBeInline: true },
  ...["configMapGenerator", "secretGenerator"].flatMap((generator) =>
    GENERATOR_FIELDS.map((field): FileField => ({ field: `${generator}[].${field}`, role: "data" })),
  ),
  { field: "helmCharts[].valuesFile", role: "data" },
  { field: "helmCharts[].additionalValuesFiles[]", role: "data" },
  { field: "replacements[].path", role: "settings" },
  { field: "configurations[]", role: "settings" },
  { field: "crds[]", role: "settings" },
  { field: "openapi.path", role: "settings" },
];

/** These stand in the settings of a built-in generator or transformer. */
export const CONFIG_FILE_FIELDS: FileField[] = [
  { field: "path", role: "patch" },
  { field: "paths[]", role: "patch", mayBeInline: true },
  ...GENERATOR_FIELDS.map((field): FileField => ({ field, role: "data" })),
  { field: "replacements[].path", role: "settings" },
  { field: "targetFilePath", role: "settings" },
];

/** Kustomize takes these for a URL or a git repository, even where a local folder has the name. */
export function isRemote(written: string): boolean {
  return /^(?:git::|https?:|[a-z][a-z\d+.-]*:\/\/|github\.com[/:]|[a-z][a-z\d-]*@[^/:]*[/:])/i.test(written);
}

/** An entry may be a document rather than a path. */
export function isInline(written: string): boolean {
  return !isRemote(written) && (written.includes("\n") || written.trimStart().startsWith("{"));
}

/** A generator's file may be written `key=path`. */
export function withoutKey(written: string): string {
  return written.slice(written.indexOf("=") + 1);
}
