import { holdsVariable, lowerCase, Node, Patch, Report } from "../sdk";

/** Config Connector takes the same two words in a field and in an annotation, but spells them differently. */
export function checkStateIntoSpec(state: Node, label: string, absent: string, merge: string, report: Report): void {
  if (!state.isString() || state.is(absent) || state.is(merge) || holdsVariable(state.text)) return;
  const word = lowerCase(state.text);
  const meant = word == "absent" ? absent : word == "merge" ? merge : "";
  if (meant == "") {
    report
      .add(state, `${label} is ${state.shown}, but must be "${absent}" or "${merge}"`)
      .help("set it to one of them");
    return;
  }
  report
    .add(state, `${label} is ${state.shown}, but must be spelled "${meant}"`)
    .help(`write ${meant}; the field takes a capital letter, and the annotation does not`)
    .safeFix(Patch.setString(state, meant));
}
