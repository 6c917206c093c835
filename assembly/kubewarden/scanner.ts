/** Kubewarden's audit scanner asks about stored objects, each as a creation by nobody. */
import { Node } from "../document/node";
import { Resource } from "../kubernetes/resource";
import { exemptOwnerKinds } from "../settings/controllers";
import { Settings } from "../settings/settings";

/** The scanner puts the kind in place of the resource, and names no user, as the API server always does. */
export function isFromScanner(request: Node, resource: Resource): bool {
  return request.get("resource", "resource").is(resource.kind) && request.get("userInfo", "username").text == "";
}

/** Anyone can write ownerReferences, so this may decide a report and never an admission. */
export function hasExemptOwner(resource: Resource, settings: Settings): bool {
  const owners = resource.metadata.get("ownerReferences").items();
  for (let i = 0; i < owners.length; i++) {
    const owner = new Resource(owners[i], owners[i].get("apiVersion").text, owners[i].get("kind").text);
    if (owners[i].get("controller").isTrue())
      return exemptOwnerKinds(settings.controllers).includes(owner.qualifiedKind);
  }
  return false;
}
