/** Finds a finding's object in its document, which may be a List or a Template, and says which objects are not to be edited. */

import type { EditableDocument } from "./document.ts";
import type { Request } from "./file.ts";
import { Obstacle } from "./obstacle.ts";
import { type Operation, operationsOf, valueAt } from "./patch.ts";

const CONTAINER_LISTS = ["containers", "initContainers"];

/** As assembly/files/manifests.ts has it. */
function isList(object: unknown): boolean {
  const kind = valueAt(object, ["kind"]);
  const endsInList = typeof kind === "string" && kind.endsWith("List");
  return Array.isArray(valueAt(object, ["items"])) && (endsInList || !!valueAt(object, ["items", "0", "kind"]));
}

/** The key of the list that holds the object, if `holder` is not the object itself. */
function listIn(holder: unknown, kind: string): string | undefined {
  if (isList(holder)) return "items";
  return kind !== "Template" && valueAt(holder, ["kind"]) === "Template" ? "objects" : undefined;
}

function pathOf(document: EditableDocument, { offset, object }: Request): string[] {
  let path: string[] | undefined = [];
  while (path) {
    const list = listIn(valueAt(document.value, path), object.kind);
    if (!list) break;
    path = document.itemAt(path, list, offset);
  }
  if (path?.length === 0) return path;
  const item = path && valueAt(document.value, path);
  const agrees = (keys: string[], wanted = ""): boolean => {
    const written = valueAt(item, keys);
    return typeof written !== "string" || written === wanted;
  };
  const isSame =
    agrees(["kind"], object.kind) &&
    agrees(["metadata", "name"], object.name) &&
    agrees(["metadata", "namespace"], object.namespace);
  // A finding in an alias is placed at the anchor, which may be in another item.
  if (!path || !isSame) throw new Obstacle("other objects share the value through an anchor");
  return path;
}

/** A patch that no kustomization names looks like an object that lacks much. What it lacks, its base may have. */
function refuseToComplete(object: unknown, path: string[]): void {
  const lacks = (...keys: string[]): boolean => valueAt(object, keys) === undefined;
  const list = path.findIndex((key) => CONTAINER_LISTS.includes(key));
  if (list >= 0 && list + 2 < path.length && lacks(...path.slice(0, list + 2), "image"))
    throw new Obstacle("the container has no image, so this may be a patch of one that has the field");
  if (valueAt(object, ["apiVersion"]) === "apps/v1" && path[1] === "template" && lacks("spec", "selector"))
    throw new Obstacle("the object has no selector, so this may be a patch of one that has the field");
}

/** The request's patch, with paths from the root of the document. Throws an Obstacle. */
export function operationsOn(document: EditableDocument, request: Request): Operation[] {
  if (valueAt(document.value, ["sops", "mac"]) !== undefined)
    throw new Obstacle("SOPS has signed the document; edit it with sops");
  const root = pathOf(document, request);
  const operations = operationsOf(request.patch, root);
  for (const { op, path } of operations) {
    if (op === "add") refuseToComplete(valueAt(document.value, root), path.slice(root.length));
  }
  return operations;
}
