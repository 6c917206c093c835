/** Reads Git's settings without Git, which a container may lack, and which refuses a checkout of another owner. */

import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { orElse } from "../../util/errors.ts";

export interface Setting {
  /** The section and the name are in lower case, as in `remote.url`. */
  key: string;
  subsection: string;
  value: string;
}

const DEEPEST_INCLUDE = 3;
const HEADER = /\[\s*([\w-]+)(?:\.([\w.-]+)|\s+"((?:[^"\\\n]|\\.)*)")?\s*\]/;
const ASSIGNMENT = /([a-z][\w-]*)[ \t]*=((?:"(?:[^"\\\n]|\\[\s\S])*"|\\[\s\S]|[^"\\\n#;])*)/;
const TOKEN = new RegExp(`[#;].*|${HEADER.source}|${ASSIGNMENT.source}`, "gi");

/** Gives an empty text for whatever is no readable file. */
export function textOf(file: string): string {
  return orElse(() => (statSync(file).isFile() ? readFileSync(file, "utf8").replaceAll("\r\n", "\n") : ""), "");
}

function unquoted(text: string): string {
  return text.trim().replace(/"|\\\n|\\(.)/g, "$1");
}

/** Every include is followed, whatever its condition. */
export function settingsIn(file: string, depth = 0): Setting[] {
  const settings: Setting[] = [];
  let [section, subsection] = ["", ""];
  for (const [, header, dotted, quoted, name, text = ""] of textOf(file).matchAll(TOKEN)) {
    if (header) [section, subsection] = [header, dotted ?? unquoted(quoted ?? "")];
    if (!name) continue;
    const [key, value] = [`${section}.${name}`.toLowerCase(), unquoted(text)];
    settings.push({ key, subsection, value });
    if (/^include(if)?\.path$/.test(key) && depth < DEEPEST_INCLUDE) {
      const included = value.startsWith("~/") ? homedir() + value.slice(1) : resolve(dirname(file), value);
      settings.push(...settingsIn(included, depth + 1));
    }
  }
  return settings;
}
