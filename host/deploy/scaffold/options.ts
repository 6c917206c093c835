import type { CoveredKind } from "../../model/rule-coverage.ts";

export interface ScaffoldOptions {
  /** Every resource's name starts with this. */
  name: string;
  mode: "monitor" | "protect";
  /** AdmissionPolicies go in this namespace. Without one, the policies are for the whole cluster. */
  namespace?: string;
  isStandalone: boolean;
  excludedNamespaces: string[];
  kubewardenNamespace: string;
  policyServer: string;
  serverImage: string;
  serverPullSecret?: string;
  serverInsecureSources?: string[];
  /** This maps each operator to the user names of its service accounts. */
  operators: Map<string, string[]>;
  addedKinds: CoveredKind[];
  skippedKinds: string[];
  isPerRule: boolean;
  wantsContext: boolean;
  readsSecrets: boolean;
  wantsAuditRbac: boolean;
}
