/**
 * Finds objects that are too large for the client-side apply that deploys them.
 *
 * Argo CD applies on the client's side unless it is told otherwise. That keeps a copy of the whole object in
 * an annotation, and an object's annotations may take only 256 KiB. Large CRDs and dashboards hit this.
 *
 * @severity error
 * @kinds any
 * @scope files
 * @mend Add `ServerSideApply=true` to the Application's `syncOptions`, or to the object's annotation
 * `argocd.argoproj.io/sync-options`.
 * @exempt When another tool applies the object first, and Argo CD never has to.
 */
import { JsonWriter } from "../../document/json-writer";
import { Applying, applyingOf } from "../../rule-helpers/validity/applying";
import { Report, Resource, spell } from "../../sdk";

const MOST_BYTES = 262144;
const COPY = "kubectl.kubernetes.io/last-applied-configuration";

export function check(resource: Resource, report: Report): void {
  if (applyingOf(resource) != Applying.ClientSide) return;
  let bytes = COPY.length + new JsonWriter().node(resource.root).bytes.length;
  const annotations = resource.annotations.entries();
  for (let i = 0; i < annotations.length; i++) {
    // An earlier copy is replaced, and is no part of the new one.
    const size = annotations[i].keySize + annotations[i].dataSize;
    bytes += annotations[i].key == COPY ? -new JsonWriter().node(annotations[i]).bytes.length : size;
  }
  if (bytes <= MOST_BYTES) return;
  report
    .add(
      resource.metadata.get("name"),
      `the ${spell(resource.kind)} takes more than the 256 KiB that client-side apply can record`,
    )
    .help("set the sync option ServerSideApply=true");
}
