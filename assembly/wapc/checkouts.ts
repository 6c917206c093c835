import { JsonWriter } from "../document/json-writer";
import { callHost } from "./host-call";

/** It says whether it is certain that the user's checkout of `repository` has no folder at `path`. Needs `@scope files`. */
export function checkoutLacksFolder(repository: string, path: string): bool {
  const question = new JsonWriter().open("{").key("repository").string(repository).key("path").string(path).close("}");
  return callHost("wardpack", "checkouts", "has_folder", question).value.isFalse();
}
