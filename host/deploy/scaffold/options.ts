import type { CoveredKind } from "../../runtime/coverage.ts";

export interface ScaffoldOptions {
  /** Starts the name of every resource. */
  name: string;
  mode: "monitor" | "protect";
  /** Where AdmissionPolicies go. Absent for the whole cluster. */
  namespace?: string;
  isStandalone: boolean;
  excludedNamespaces: string[];
  kubewardenNamespace: string;
  policyServer: string;
  serverImage: string;
  /** The user names of each operator's service accounts. */
  operators: Map<string, string[]>;
  addedKinds: CoveredKind[];
  skippedKinds: string[];
  isPerRule: boolean;
  wantsContext: boolean;
  readsSecrets: boolean;
  wantsAuditRbac: boolean;
}
