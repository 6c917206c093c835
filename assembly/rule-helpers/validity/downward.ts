/** This file knows what a pod may be told about itself, in a variable or in a file. */
import { couldBecome } from "../../kubernetes/substitution";
import { isOneOf } from "../../sdk";
import { Fields } from "./fields";
import { hasSyntax, Syntax } from "./syntax";

/** `fieldPaths` are those allowed besides single labels and annotations. */
export function checkDownwardSources(sources: Fields, fieldPaths: string): void {
  const fields = sources.at("fieldRef");
  fields.mustHave("fieldPath");
  fields.at("apiVersion").mustBeOneOf("v1");
  fields
    .at("fieldPath")
    .filter((path) => !namesOneEntry(path.text) && !couldNameOneEntry(path.text))
    .mustBeOneOf(fieldPaths);

  const resources = sources.at("resourceFieldRef");
  resources.mustHave("resource");
  resources
    .at("resource")
    .filter((name) => name.isString() && !namesAmount(name.text))
    .reject("is not supported", "use limits. or requests. and then cpu, memory or ephemeral-storage", (text) =>
      couldBecome(text, "limits.cpu", namesAmount),
    );
}

function couldNameOneEntry(path: string): bool {
  return path.endsWith("']") && couldBecome(path, "a", namesOneEntry);
}

/** This accepts a path such as `metadata.labels['app']`. */
function namesOneEntry(path: string): bool {
  const bracket = path.indexOf("['");
  if (bracket < 0 || !path.endsWith("']")) return false;
  const map = path.substring(0, bracket);
  const key = path.slice(bracket + 2, -2);
  if (map == "metadata.labels") return hasSyntax(key, Syntax.LabelKey);
  return map == "metadata.annotations" && hasSyntax(key, Syntax.AnyCaseKey);
}

function namesAmount(text: string): bool {
  const dot = text.indexOf(".");
  const name = text.substring(dot + 1);
  return isOneOf(text.substring(0, dot), "limits requests") && isNativeResource(name);
}

export function isNativeResource(name: string): bool {
  return isOneOf(name, "cpu memory ephemeral-storage") || name.startsWith("hugepages-");
}
