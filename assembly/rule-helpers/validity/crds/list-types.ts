/** This file checks how a CRD says that its lists and maps are merged. */
import { Schema } from "../../../crd/schema";
import { Fields } from "../fields";

const LIST_TYPE = "x-kubernetes-list-type";
const MAP_TYPE = "x-kubernetes-map-type";
const KEYS = "x-kubernetes-list-map-keys";

export function checkListType(own: Fields, schema: Schema): void {
  own.at(MAP_TYPE).mustBeOneOf("atomic granular");
  if (!schema.hasType("object")) own.at(MAP_TYPE).needs("the type object");
  const listType = schema.get(LIST_TYPE);
  if (!listType.is("map")) own.at(KEYS).needs("x-kubernetes-list-type: map");
  if (!listType.exists()) return;
  own.at(LIST_TYPE).mustBeOneOf("atomic set map");
  if (!schema.hasType("array")) own.at(LIST_TYPE).needs("the type array");
  if (!listType.is("set") && !listType.is("map")) return;

  const items = schema.items;
  own.at("items").where("nullable", "true").at("nullable").reject("the items of a set or map cannot be", "remove it");
  if (listType.is("map")) checkKeys(own, schema);
  else if (items.hasType("object") && !items.get(MAP_TYPE).is("atomic"))
    own.at(LIST_TYPE).needs("items with x-kubernetes-map-type: atomic");
  else if (items.get(LIST_TYPE).exists() && !items.get(LIST_TYPE).is("atomic"))
    own.at(LIST_TYPE).needs("items that are atomic");
}

function checkKeys(own: Fields, schema: Schema): void {
  own.mustHave(KEYS);
  own.mustNotRepeat("x-kubernetes-list-map-keys[]");
  const items = schema.items;
  if (!items.hasType("object")) {
    if (items.exists()) own.at(LIST_TYPE).needs("items of the type object");
    return;
  }
  const keys = schema.get(KEYS).items();
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const field = items.property(key.text);
    if (!field.exists()) own.fault(key, "is no field of the items", "correct the name");
    else if (field.hasType("object") || field.hasType("array")) own.fault(key, "is no scalar", "use another field");
    else if (field.isNullable()) own.fault(key, "is nullable", "remove nullable from that field");
    else if (!field.get("default").exists() && !items.get("required").includes(key.text))
      own.fault(key, "an item may lack", "make the field required, or give it a default");
  }
}
