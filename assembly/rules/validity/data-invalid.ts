/**
 * Finds ConfigMaps and Secrets with a key, a value or a size that the API server rejects.
 *
 * A key becomes a file's name, so it has only letters, digits, `-`, `_` and `.`. A Secret's `data` is
 * base64. The values may take 1 MiB in all, and each built-in type of Secret needs certain keys.
 *
 * @severity error
 * @kinds ConfigMap Secret
 * @scope unvalidated
 * @mend Put plain text under `stringData`. Keep large files in an image or a volume.
 * @exempt When a tool decrypts or fills in the values before they are applied. Files that SOPS
 * encrypted are skipped already.
 */

import { couldBecome } from "../../kubernetes/substitution";
import { Fields, isUnset } from "../../rule-helpers/validity/fields";
import { entryFor } from "../../rule-helpers/validity/secret-data";
import { Syntax } from "../../rule-helpers/validity/syntax";
import { couldBeBase64 } from "../../schema/formats";
import { decodeBase64, Node, parseJson, Report, Resource } from "../../sdk";

const MOST_BYTES = 1048576;

export function check(resource: Resource, report: Report): void {
  const object = Fields.of(resource, report);
  const root = resource.root;
  const isSecret = resource.kind == "Secret";
  const plain = root.get(isSecret ? "stringData" : "data");
  const encoded = root.get(isSecret ? "data" : "binaryData");
  object.over([plain, encoded]).keys.mustBe(Syntax.DataKey);
  if (root.has("sops")) return;

  let bytes = 0;
  const texts = plain.entries();
  for (let i = 0; i < texts.length; i++) bytes += texts[i].isString() ? texts[i].dataSize : 0;
  const values = encoded.entries();
  for (let i = 0; i < values.length; i++) {
    const decoded = decodeBase64(values[i].text);
    const isRepeated = plain.get(values[i].key).isWritten();
    const help = "encode it, or move it to the map for plain text";
    if (decoded === null) object.faultUnshown(values[i], "is not base64", help, couldBeBase64(values[i].text));
    else if (!isRepeated) bytes += decoded.length;
    else if (!isSecret) object.faultUnshown(values[i], "is a key of data too", "keep one of them", false);
  }
  if (bytes > MOST_BYTES) {
    object.faultUnshown(plain.size > 0 ? plain : encoded, "takes the values past 1 MiB", "split it, or use a volume");
  }
  if (isSecret) checkType(resource, object);
}

function checkType(secret: Resource, object: Fields): void {
  const root = secret.root;
  const type = root.get("type");
  if (type.is("kubernetes.io/tls")) {
    if (requireKey(root, "tls.crt", object).isWritten()) requireKey(root, "tls.key", object);
  } else if (type.is("kubernetes.io/dockerconfigjson") || type.is("kubernetes.io/dockercfg")) {
    const value = requireKey(root, `.${type.text.substring(type.text.indexOf("/") + 1)}`, object);
    const text = value.parent!.key == "data" ? decodeBase64(value.text) : value.text;
    if (value.isString() && text !== null && !isJsonObject(text)) {
      const couldBeMended = couldBecome(value.text, '{"a":1}', isJsonObject);
      object.faultUnshown(value, "is no JSON object", "give the contents of Docker's config.json", couldBeMended);
    }
  } else if (type.is("kubernetes.io/ssh-auth")) {
    object
      .only(requireKey(root, "ssh-privatekey", object))
      .filter((key) => key.isWritten())
      .mustNotBeEmpty();
  } else if (type.is("kubernetes.io/basic-auth")) {
    if (!entryFor(root, "username").isWritten()) requireKey(root, "password", object);
  } else if (type.is("kubernetes.io/service-account-token")) {
    const account = secret.annotations.get("kubernetes.io/service-account.name");
    if (isUnset(account)) object.lacks(account);
  }
}

function requireKey(root: Node, key: string, object: Fields): Node {
  const value = entryFor(root, key);
  if (!value.isWritten()) object.lacks(value, "add it, or use the type Opaque");
  return value;
}

function isJsonObject(text: string): bool {
  const json = parseJson(text);
  return json.isMap() || (json.isWritten() && !json.exists());
}
