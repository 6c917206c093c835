/** Tells which of an audit's findings would deny their object, were it created today. */

import { type Finding, hiddenBy, type Results } from "../../model/results.ts";
import { denialsOf, isForeignDenial } from "../../pipeline/denials.ts";
import type { Setup } from "../../pipeline/setup.ts";
import { qualifiedKind } from "../../util/api-version.ts";
import type { Inventory } from "./inventory.ts";

function faultOf({ object, rule, path }: Finding): string {
  return JSON.stringify([object, rule, path]);
}

/** Sets `isDenied` on every finding, and adds to the hidden ones the denials that an owner's exemption kept quiet. */
export async function markDenials(
  results: Results,
  setup: Setup,
  inventory: Inventory,
  isAdmission: boolean,
): Promise<void> {
  const { policies, settings } = setup;
  const { controllers, exemptions } = settings;
  const reader = setup.reader();
  reader.begin(JSON.stringify({ controllers }), "{}");
  const exemptOwners = reader.exemptOwners();
  const mayBeDenied = (finding: Finding): boolean => {
    const { bypassesAdmission, controller } = inventory.objectNamed(finding.object);
    if (bypassesAdmission || !finding.fails) return false;
    // A foreign policy knows nothing of the setting `controllers`.
    return isForeignDenial(finding, policies) ?? !(controller && exemptOwners.includes(qualifiedKind(controller)));
  };
  if (isAdmission) {
    for (const finding of results.hidden) finding.isDenied = false;
    for (const finding of results.findings) {
      finding.isDenied = mayBeDenied(finding);
      if (finding.fails && !finding.isDenied && finding.severity === "error") finding.severity = "warning";
      finding.fails = finding.isDenied;
    }
    return;
  }

  const all = [...results.findings, ...results.hidden];
  const suspects = all.filter(mayBeDenied);
  const inputs = suspects.flatMap(({ input }) => input ?? []);
  // Admission sees an operator's pod without its owner.
  const mayBeExempt = Array.isArray(exemptions) && exemptions.length > 0 ? inventory.inputsFromOperators : [];
  const denials = (await denialsOf([...inputs, ...mayBeExempt], setup)).filter(mayBeDenied);
  const denied = new Set(denials.map(faultOf));
  for (const finding of all) finding.isDenied = false;
  for (const finding of suspects) finding.isDenied = isForeignDenial(finding, policies) ?? denied.has(faultOf(finding));
  if (mayBeExempt.length === 0) return;
  const known = new Set(all.map(faultOf));
  for (const denial of denials) {
    if (inventory.objectNamed(denial.object).controller && !known.has(faultOf(denial)))
      results.hidden.push(hiddenBy({ ...denial, isDenied: true }, { by: "owner" }));
  }
}
