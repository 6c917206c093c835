/** Finds a finding's object in its document, which may be a List or a Template, and says which objects are not to be edited. */

import { valueAtKeys } from "../document/node.ts";
import type { EditableDocument } from "./document.ts";
import type { FixRequest } from "./file.ts";
import { Obstacle } from "./obstacle.ts";
import { operationsOf, type PatchOperation } from "./patch.ts";

const CONTAINER_LISTS = ["containers", "initContainers"];

/** This must agree with assembly/files/manifests.ts. */
function isList(object: unknown): boolean {
  const kind = valueAtKeys(object, ["kind"]);
  const endsInList = typeof kind === "string" && kind.endsWith("List");
  return Array.isArray(valueAtKeys(object, ["items"])) && (endsInList || !!valueAtKeys(object, ["items", "0", "kind"]));
}

/** Gives the key of the list that holds the object, unless `holder` is the object itself. */
function listIn(holder: unknown, kind: string): string | undefined {
  if (isList(holder)) return "items";
  return kind !== "Template" && valueAtKeys(holder, ["kind"]) === "Template" ? "objects" : undefined;
}

function pathOf(document: EditableDocument, { offset, object }: FixRequest): string[] {
  let path: string[] | undefined = [];
  while (path) {
    const list = listIn(valueAtKeys(document.value, path), object.kind);
    if (!list) break;
    path = document.itemAt(path, list, offset);
  }
  if (path?.length === 0) return path;
  const item = path && valueAtKeys(document.value, path);
  const agrees = (keys: string[], wanted = ""): boolean => {
    const written = valueAtKeys(item, keys);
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
  const lacks = (...keys: string[]): boolean => valueAtKeys(object, keys) === undefined;
  const list = path.findIndex((key) => CONTAINER_LISTS.includes(key));
  if (list >= 0 && list + 2 < path.length && lacks(...path.slice(0, list + 2), "image"))
    throw new Obstacle("the container has no image, so this may be a patch of one that has the field");
  if (valueAtKeys(object, ["apiVersion"]) === "apps/v1" && path[1] === "template" && lacks("spec", "selector"))
    throw new Obstacle("the object has no selector, so this may be a patch of one that has the field");
}

/** Gives the request's patch with paths from the root of the document, or throws an Obstacle. */
export function operationsOn(document: EditableDocument, request: FixRequest): PatchOperation[] {
  if (valueAtKeys(document.value, ["sops", "mac"]) !== undefined)
    throw new Obstacle("SOPS has signed the document; edit it with sops");
  const root = pathOf(document, request);
  const operations = operationsOf(request.patch, root);
  for (const { op, path } of operations) {
    if (op === "add") refuseToComplete(valueAtKeys(document.value, root), path.slice(root.length));
  }
  return operations;
}
