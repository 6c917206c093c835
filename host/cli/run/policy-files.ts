import type { Config } from "../../config/config.ts";
import { listedPolicyFiles } from "../../modules/choose.ts";
import { printNote } from "../../report/output.ts";
import { UserError } from "../../util/errors.ts";
import type { Arguments } from "../flags/command.ts";

/** A command that cannot run ValidatingAdmissionPolicies says so, and fails if it would then run nothing that was asked for. */
export function leaveOutPolicyFiles(given: Arguments, config: Config, advice: string): void {
  const { entries, areAlone } = listedPolicyFiles(given.all("policy"), config);
  for (const { module } of entries) {
    if (areAlone) throw new UserError(`${module} holds ValidatingAdmissionPolicies and no module; ${advice}`);
    printNote(`${module} is left out, as it holds ValidatingAdmissionPolicies; ${advice}`);
  }
}
