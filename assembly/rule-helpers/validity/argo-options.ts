/** This file reads the annotations in which Argo CD takes a list, as it reads them itself. */
import { Node } from "../../sdk";

export const SYNC_OPTIONS = "argocd.argoproj.io/sync-options";

/** Commas part the items, and white space around each is dropped. */
export function listedIn(object: Node, annotation: string): string[] {
  const items = object.get("metadata", "annotations", annotation).text.split(",");
  return items.map<string>((item) => item.trim());
}

/** An option such as `Replace=true` is a switch, which an object can turn on whatever its Application says. */
export function hasSyncOption(object: Node, option: string): bool {
  return listedIn(object, SYNC_OPTIONS).includes(option);
}

/** `Prune` and `Delete` have values. The first one counts, and an object's own comes before that of its Application. */
export function syncOptionValue(object: Node, application: Node, name: string): string {
  const options = listedIn(object, SYNC_OPTIONS).concat(application.get("spec", "syncPolicy", "syncOptions").strings());
  for (let i = 0; i < options.length; i++) {
    if (options[i].startsWith(`${name}=`)) return options[i].substring(name.length + 1);
  }
  return "";
}
