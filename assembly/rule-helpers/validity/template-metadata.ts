import { isOneOf } from "../../sdk";
import { Fields } from "./fields";
import { checkLabels } from "./selectors";
import { Syntax } from "./syntax";

/** The template of a claim passes on labels and annotations, and nothing else. */
export function checkClaimMetadata(metadata: Fields): void {
  checkLabels(metadata.at("labels"));
  metadata.at("annotations").keys.mustBe(Syntax.AnyCaseKey);
  metadata
    .at("*")
    .filter((field) => isOneOf(field.key, "name generateName namespace uid resourceVersion finalizers ownerReferences"))
    .reject("the template of a claim cannot have", "remove it");
}
