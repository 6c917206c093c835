/** The resources that `wardpack scaffold` prints. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { wardpack } from "./cli.ts";

export interface PolicyResource {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string; annotations?: Record<string, string> };
  spec: {
    policyServer: string;
    serviceAccountName?: string;
    module: string;
    mode: string;
    mutating: boolean;
    failurePolicy: string;
    timeoutSeconds?: number;
    contextAwareResources?: object[];
    namespaceSelector?: { matchExpressions: object[] };
    backgroundAudit: boolean;
    matchConditions: { name: string; expression: string }[];
    rules: { resources: string[]; operations: string[] }[];
    settings: Record<string, unknown>;
  };
}

/** A policy, or one of the resources that go with it. */
export type Scaffolded = PolicyResource & { rules?: { resources: string[]; verbs: string[] }[] };

export function isPolicy({ kind }: Scaffolded) {
  return kind.endsWith("AdmissionPolicy");
}

/** Standard output, where `config` is the text of wardpack.yaml. */
export function scaffoldText(args: string[], config: string) {
  const cwd = mkdtempSync(join(tmpdir(), "wardpack-scaffold-"));
  try {
    writeFileSync(join(cwd, "wardpack.yaml"), config);
    const { status, stdout, stderr } = wardpack(["scaffold", ...args], { cwd });
    if (status !== 0) throw new Error(stderr);
    return stdout;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export function scaffolded(args: string[], config: string): Scaffolded[] {
  return JSON.parse(scaffoldText([...args, "--format=json"], config)).items;
}
