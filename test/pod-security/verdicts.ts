/** A module's two ways of judging a pod: as a file, and as an admission request. */

import { findingsOn } from "../../host/pack/tester/tester.ts";
import { Checker } from "../../host/runtime/checker.ts";
import { PolicyModule } from "../../host/runtime/module.ts";
import { WapcGuest } from "../../host/runtime/wapc.ts";

/** As in the setting `podSecurity`. */
export interface Standard {
  level: string;
  version: string;
}

export function judgeWith(policy: string) {
  const module = PolicyModule.load(policy);
  const checker = new Checker(module);
  const guest = new WapcGuest(module);
  return {
    findingsInFile: (manifest: string, settings: Record<string, unknown>, others: Record<string, unknown>[] = []) =>
      findingsOn(checker, settings, manifest, others),

    admit(pod: unknown, podSecurity: Standard): { accepted: boolean; findings: { rule: string }[] } {
      const request = { operation: "CREATE", kind: { group: "", version: "v1", kind: "Pod" }, object: pod };
      return JSON.parse(guest.call("validate", JSON.stringify({ request, settings: { podSecurity } })));
    },
  };
}
