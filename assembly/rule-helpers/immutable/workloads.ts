/** This file checks updates of the kinds that keep pods running. */
import { dottedPath, Selector } from "../../sdk";
import { Change } from "./change";
import { isSame } from "./difference";
import { Shape } from "./value";

export function checkController(change: Change): void {
  const kind = change.resource.kind;
  const spec = change.old.node.get("spec");
  // An old version whose selector missed its own pods was never stored.
  if (spec.has("selector") && !Selector.of(spec.get("selector")).matches(spec.get("template", "metadata", "labels")))
    return;
  change.help = "keep the selector and add labels to the template only, or give the workload a new name";
  change.mustKeep("spec.selector");
  if (kind == "Deployment") checkStrategy(change, "spec.strategy", "Recreate");
  if (kind != "StatefulSet") return;
  checkStrategy(change, "spec.updateStrategy", "OnDelete");
  change.help = "delete the StatefulSet with --cascade=orphan before the deployment, which keeps its pods and claims";
  change.mustKeep("spec.serviceName spec.podManagementPolicy");
  if (change.minor < 33) change.mustKeep("spec.revisionHistoryLimit");
  const claims = change.merged.at("spec.volumeClaimTemplates").items;
  for (let i = 0; i < claims.length; i++) claims[i].ignore("apiVersion kind");
  change.help = `change the claims themselves, and ${change.help}`;
  change.mustKeep("spec.volumeClaimTemplates");
}

function checkStrategy(change: Change, path: string, type: string): void {
  const strategy = change.merged.at(path);
  const parameters = strategy.child("rollingUpdate");
  if (!strategy.child("type").is(type) || !parameters.isSet || parameters.node.exists()) return;
  const help = "write rollingUpdate out and deploy that first, then remove it as you change the type";
  // A client-side apply heeds a null, and clears the other fields of a Deployment's strategy but not of a StatefulSet's.
  const isServerSideOnly = type == "Recreate" || parameters.node.isWritten();
  change.refuseLeftover(strategy.child("type"), "the default rollingUpdate", help, isServerSideOnly);
}

/** The server took the selector from the first template's labels. */
export function checkReplicationController(change: Change): void {
  const selector = change.merged.at("spec.selector");
  const wanted = selector.items;
  for (let i = 0; !selector.node.exists() && i < wanted.length; i++) {
    const label = change.merged.at("spec.template.metadata.labels").child(wanted[i].name);
    if (isSame(wanted[i], label)) continue;
    change.refuseLeftover(label, "the default selector", "write the selector out");
    return;
  }
}

/** A volume without a source became an emptyDir. */
export function checkVolumeSources(change: Change): void {
  const pods = change.resource.pods;
  if (pods.length == 0) return;
  const volumes = change.merged.at(`${dottedPath(pods[0].spec)}.volumes`).items;
  for (let i = 0; i < volumes.length; i++) {
    const fields = volumes[i].items;
    const emptyDir = volumes[i].child("emptyDir");
    for (let j = 0; emptyDir.isSet && emptyDir.isDefault && j < fields.length; j++) {
      if (fields[j].shape == Shape.Struct && fields[j].node.exists())
        change.refuseLeftover(fields[j], "the default emptyDir", "give the volume a new name", true);
    }
  }
}
