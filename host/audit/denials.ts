/** Tells which of an audit's findings would deny their object, were it created today. */
import { checkSets } from "../check/check.ts";
import type { Finding, Results } from "../check/results.ts";
import type { Setup } from "../check/setup.ts";
import type { Inventory } from "./inventory.ts";

const DEFAULT_CONTROLLERS = "system:workload-controllers";

function faultOf({ object, rule, path }: Finding): string {
  return JSON.stringify([object, rule, path]);
}

export async function denialsIn(
  results: Results,
  setup: Setup,
  inventory: Inventory,
): Promise<(finding: Finding) => boolean> {
  const { controllers = [DEFAULT_CONTROLLERS] } = setup.settings;
  const sparesControllers = Array.isArray(controllers) && controllers.includes(DEFAULT_CONTROLLERS);
  const mayBeDenied = ({ fails, object }: Finding): boolean =>
    fails === true && !(sparesControllers && inventory.memberNamed(object).isMadeFromTemplate);
  if (setup.isAdmission) {
    for (const finding of results.findings.filter((found) => found.fails && !mayBeDenied(found))) {
      finding.fails = false;
      if (finding.severity === "error") finding.severity = "warning";
    }
    return (finding) => finding.fails === true && !("hiding" in finding);
  }
  const suspects = [...results.findings, ...results.hidden].filter(mayBeDenied);
  const inputs = [...new Set(suspects.flatMap(({ input }) => input ?? []))];
  const atAdmission = setup.policies.map((policy) => {
    return { ...policy, options: JSON.stringify({ ...JSON.parse(policy.options), admission: true }) };
  });
  const { findings } = await checkSets(atAdmission, [inputs], { wantsExcerpt: () => false });
  const denied = new Set(findings.filter(mayBeDenied).map(faultOf));
  return (finding) => finding.fails === true && denied.has(faultOf(finding));
}
