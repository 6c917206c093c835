import { Fields } from "./fields";
import { Syntax } from "./syntax";

export const LABEL_OPERATORS = "In NotIn Exists DoesNotExist";

export function checkLabels(maps: Fields): void {
  maps.keys.mustBe(Syntax.LabelKey);
  maps.at("*").mustBe(Syntax.LabelValue);
}

export function checkLabelSelectors(selectors: Fields): void {
  checkLabels(selectors.at("matchLabels"));
  const expressions = selectors.at("matchExpressions[]");
  checkExpressions(expressions, LABEL_OPERATORS);
  expressions.at("values[]").mustBe(Syntax.LabelValue);
}

/** This checks the `matchExpressions` of a selector of labels or of nodes. */
export function checkExpressions(expressions: Fields, operators: string): void {
  expressions.mustHave("key operator");
  expressions.at("key").mustBe(Syntax.LabelKey);
  expressions.at("operator").mustBeOneOf(operators);
  expressions.where("operator", "In NotIn Gt Lt").mustHave("values");
  expressions.where("operator", "Exists DoesNotExist").at("values").needs("an operator that compares values");
}

export function checkTolerations(tolerations: Fields): void {
  tolerations.at("key").mustBe(Syntax.LabelKey);
  const equal = tolerations.where("operator", "unset Equal");
  equal.mustHave("key");
  equal.at("value").mustBe(Syntax.LabelValue);
  tolerations
    .where("operator", "Exists")
    .at("value")
    .filter((value) => value.isString())
    .needs("the operator Equal");
  tolerations
    .where("effect", "unset NoSchedule PreferNoSchedule")
    .at("tolerationSeconds")
    .needs("the effect NoExecute");
}
