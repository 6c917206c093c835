/** Rewrites the keys and scalars of JSON. It works on the text, so no number is rounded and no key moves. */

import type { Key } from "../../document/node.ts";
import { JSON_TOKEN } from "../../report/json-as-yaml.ts";
import { jsonText } from "../../report/json-text.ts";

export interface Rewriting {
  /** `keys` lead to the string or number, and are valid only during the call. One whose text is kept keeps its type. */
  scalar(text: string, keys: Key[]): string;
  key?(key: string): string;
}

/** The result is one line. */
export function rewritten(json: string, rewriting: Rewriting): string {
  const tokens = json.match(JSON_TOKEN) ?? [];
  const keys: Key[] = [];
  let next = 0;
  const value = (): string => {
    const token = tokens[next++] as string;
    if (token === "{" || token === "[") return collection(token, token === "{" ? "}" : "]");
    if (/^(?:true|false|null)$/.test(token)) return token;
    const isString = token.startsWith('"');
    const text = rewriting.scalar(isString ? JSON.parse(token) : token, keys);
    return !isString && text === token ? token : jsonText(text);
  };
  const collection = (opening: string, closing: string): string => {
    const entries: string[] = [];
    while (tokens[next] !== closing) {
      const key: Key = opening === "{" ? JSON.parse(tokens[next++] as string) : entries.length;
      keys.push(key);
      entries.push(`${typeof key === "string" ? `${jsonText(rewriting.key?.(key) ?? key)}:` : ""}${value()}`);
      keys.pop();
    }
    next++;
    return `${opening}${entries.join(",")}${closing}`;
  };
  return value();
}
