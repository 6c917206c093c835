/** Under `admission`, this file runs the ValidatingAdmissionPolicies, since the API server does so whatever the settings say. */
import { Engine } from "../engine/engine";
import { Finding } from "../findings/finding";
import { Severity } from "../findings/rule";
import { ADMISSION_POLICY_RULE } from "../kubernetes/admission-policies";
import { Resource } from "../kubernetes/resource";
import { Others } from "../others/others";
import { Supply } from "../others/supply";

export class EnforcedPolicies {
  private constructor(
    private readonly engine: Engine,
    /** Unlike a module at admission, the server knows every namespace and parameter. */
    private readonly others: Others,
  ) {}

  /** This gives null unless the run asks for the cluster's verdict on files, and the module has the rule. */
  static of(engine: Engine, supply: Supply): EnforcedPolicies | null {
    const selection = engine.selection;
    if (!selection.isAdmission || selection.isLive || !selection.isChosen(ADMISSION_POLICY_RULE)) return null;
    if (!engine.settings.rules.some((rule) => rule.name == ADMISSION_POLICY_RULE)) return null;
    return new EnforcedPolicies(
      engine.unconfiguredFor(ADMISSION_POLICY_RULE),
      new Others(supply, engine.settings.elsewhere),
    );
  }

  check(resource: Resource): Finding[] {
    return this.engine.check(resource, this.others, null, null, Severity.Info);
  }
}
