import { Severity } from "../../sdk";
import { Change } from "./change";
import { differenceOf, isSame } from "./difference";
import { ignoreGated } from "./gates";
import { ignoreNodeAffinity } from "./pods";
import { containersOf, Value } from "./value";

/** The server adds these to the template of a Job, unless its selector is manual. */
export const JOB_LABELS = "controller-uid job-name batch.kubernetes.io/controller-uid batch.kubernetes.io/job-name";

export function checkJob(change: Change): void {
  const old = change.old.child("spec");
  const spec = change.merged.child("spec");
  // A Job that cleans up after itself may be gone by the time of the deployment.
  if (old.node.has("ttlSecondsAfterFinished")) change.ceiling = Severity.Warning;
  change.help = "give the Job a new name, or have it replaced: as a hook, or with Flux's or Argo CD's force";
  change.mustKeep("spec.completionMode spec.podFailurePolicy spec.backoffLimitPerIndex");
  change.mustKeep("spec.managedBy spec.successPolicy");
  checkCompletions(change, old, spec);

  const isManual = !old.child("manualSelector").isAbsent;
  if (!isManual) {
    ignoreGenerated(old.at("selector.matchLabels"));
    ignoreGenerated(old.at("template.metadata.labels"));
    ignoreGenerated(spec.at("template.metadata.labels"));
  }
  // A selector that names the generated label has been copied from the cluster.
  const selector = spec.child("selector");
  const isCopied = !isManual && ignoreGenerated(selector.child("matchLabels"));
  if (!isCopied && change.mustEqual(old.child("selector"), selector)) return;

  const template = spec.child("template");
  const lost = lostHolderOfLabels(old.child("template"), template);
  // Since 1.36, a Job that has run may be suspended and changed too.
  if (!old.child("suspend").isAbsent && (change.minor >= 36 || !change.status.has("startTime"))) {
    template.ignore("metadata");
    ignoreNodeAffinity(
      old.at("template.spec"),
      template.child("spec").ignore("nodeSelector tolerations schedulingGates"),
    );
    const containers = containersOf(template.child("spec"));
    for (let i = 0; change.minor >= 36 && i < containers.length; i++) containers[i].ignore("resources");
  }
  ignoreGated(old.at("template.spec"), change.minor);
  ignoreGated(template.child("spec").ignore("serviceAccount"), change.minor);
  if (change.mustEqual(old.child("template"), template) || isManual || lost === null) return;
  change
    .refuse(lost.node, "removes", ", and with it the labels that the Job's generated selector needs")
    .help("keep the field, if only as {}");
}

/** An apply removes a map whole once the manifest no longer has it, with all that the server has put inside. */
function lostHolderOfLabels(oldTemplate: Value, template: Value): Value | null {
  for (let i = 0; i < 2; i++) {
    const path = i == 0 ? "metadata" : "metadata.labels";
    const old = oldTemplate.at(path);
    const holder = template.at(path);
    if (old.isSet && old.isOwned && holder.isAbsent && !holder.node.isWritten()) return holder;
  }
  return null;
}

/** This says whether there were any. */
function ignoreGenerated(labels: Value): bool {
  const keys = JOB_LABELS.split(" ");
  const size = labels.children.size;
  for (let i = 0; i < keys.length; i++) labels.children.delete(keys[i]);
  return labels.children.size < size;
}

function checkCompletions(change: Change, old: Value, spec: Value): void {
  const mode = spec.child("completionMode");
  const completions = spec.child("completions");
  const difference = differenceOf(old.child("completions"), completions);
  if (difference === null || mode.isUnknown || !isSame(old.child("completionMode"), mode)) return;
  if (!mode.is("Indexed") || change.minor < 27) change.refuseChange(difference, "the field is immutable");
  else if (!isSame(spec.child("parallelism"), completions))
    change.refuseChange(difference, "it may change only together with parallelism").help("give both the same value");
}
