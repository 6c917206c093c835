import { quote, Severity } from "../../sdk";
import { isAppliedByHelm } from "../validity/applying";
import { Change } from "./change";
import { Value } from "./value";

const BUNDLE = "spec.conversion.webhook.clientConfig.caBundle";

/** The old CRD is taken to be established. Its group and plural are part of its name. */
export function checkDefinition(change: Change): void {
  change.help = "define a new kind, since deleting a CRD deletes all its objects";
  // Helm leaves the CRDs of a chart's `crds/` folder as they are.
  if (isAppliedByHelm(change.resource)) change.ceiling = Severity.Warning;
  change.mustKeep("spec.scope spec.names.kind");
  const versions = change.merged.at("spec.versions");
  const stored = change.status.get("storedVersions").strings();
  const olds = change.old.at("spec.versions").items;
  for (let i = 0; !change.isLive && i < olds.length; i++) {
    if (olds[i].child("storage").isSet && olds[i].child("name").isSet) stored.push(olds[i].child("name").text);
  }
  for (let i = 0; versions.isSet && i < stored.length; i++) {
    if (mayHave(versions.items, stored[i])) continue;
    change
      .refuse(versions.node, `removes ${quote(stored[i])} from`, ", but objects may be stored in that version")
      .help("keep it with served: false until its objects are migrated and it has left status.storedVersions")
      .identifiedBy(stored[i]);
  }
  // A new CRD may have a placeholder for the certificate, and an established one may not get one.
  const bundle = change.merged.at(BUNDLE);
  const oldBundle = change.old.at(BUNDLE);
  if (change.minor >= 31 && isPlaceholder(bundle) && !isPlaceholder(oldBundle) && !oldBundle.isUnknown) {
    change
      .refuse(bundle.node, "sets", " to what is no certificate, which only a new CRD may")
      .help("leave the field out if a controller fills it in");
  }
}

function mayHave(versions: Value[], name: string): bool {
  for (let i = 0; i < versions.length; i++) {
    if (!versions[i].child("name").isSet || versions[i].child("name").text == name) return true;
  }
  return false;
}

function isPlaceholder(bundle: Value): bool {
  return bundle.isSet && !bundle.text.includes("-----BEGIN CERTIFICATE-----");
}
