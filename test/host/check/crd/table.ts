/** Small CRDs, and what the API server and wardpack make of resources under them. */
import { parse } from "yaml";

export type Json = Record<string, unknown>;

export interface Sample {
  /** The object's fields beside apiVersion, kind and metadata, or else its `spec`. */
  written: string;
  object: Json;
  /** `pointer: message` of each finding. Any error means that the server rejects it. */
  findings: string[];
  isRejected: boolean;
}

export interface Feature {
  name: string;
  plural: string;
  crd: Json;
  samples: Sample[];
}

export interface Draft {
  /** The schema of `spec`, in YAML. */
  spec?: string;
  /** Or the whole schema, in which case each sample is a whole object's fields. */
  root?: string;
  /** More fields of the version `v1`, other versions, and the scope. */
  version?: Json;
  otherVersions?: Json[];
  scope?: string;
  accepts: string[];
  /** From a sample to its one error, or the start of it. */
  rejects?: Record<string, string>;
  /** The same for a sample that is accepted with a warning or note. */
  remarks?: Record<string, string>;
}

export const GROUP = "table.example.com";

export function featuresOf(prefix: string, drafts: Record<string, Draft>): Feature[] {
  return Object.entries(drafts).map(([name, draft], index) => {
    const kind = `${prefix}${index}`;
    const plural = `${kind.toLowerCase()}s`;
    const root = draft.root ? parse(draft.root) : { type: "object", properties: { spec: parse(draft.spec ?? "") } };
    const versions = [{ name: "v1", storage: true, ...draft.version }, ...(draft.otherVersions ?? [])].map(
      (version) => ({
        served: true,
        storage: false,
        schema: { openAPIV3Schema: root },
        ...version,
      }),
    );
    const sample = (written: string, findings: string[], isRejected: boolean): Sample => {
      const fields = draft.root ? parse(written) : { spec: parse(written) };
      const object = { apiVersion: `${GROUP}/v1`, kind, metadata: { name: "sample" }, ...fields };
      return { written, object, findings, isRejected };
    };
    return {
      name,
      plural,
      crd: {
        apiVersion: "apiextensions.k8s.io/v1",
        kind: "CustomResourceDefinition",
        metadata: { name: `${plural}.${GROUP}` },
        spec: { group: GROUP, names: { kind, plural }, scope: draft.scope ?? "Namespaced", versions },
      },
      samples: [
        ...draft.accepts.map((written) => sample(written, [], false)),
        ...Object.entries(draft.rejects ?? {}).map(([written, finding]) => sample(written, [finding], true)),
        ...Object.entries(draft.remarks ?? {}).map(([written, finding]) => sample(written, [finding], false)),
      ],
    };
  });
}
