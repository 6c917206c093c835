/** `--require-schemas`. */
import { isMap, type Settings } from "../../config/settings.ts";

const RULE = "schema-missing";

/** Makes the rule an error, whatever the settings and `--select` say. */
export function requireSchemas(settings: Settings, select: string[]): void {
  const rules = settings.rules ?? {};
  if (isMap(rules)) settings.rules = { ...rules, [RULE]: "error" };
  if (select.length > 0) select.push(RULE);
}
