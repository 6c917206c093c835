/** Changes one value in the text of wardpack.yaml as `--fix` would, so that comments and layout stay. */
import { parseDocument } from "yaml";
import { YamlError } from "../host/document/yaml/error.ts";
import { BlockEditor } from "../host/editor/block.ts";
import type { NodeInTree, TreeChange } from "../host/editor/changes.ts";
import { splicesFor } from "../host/editor/rewrite.ts";
import { blockLines, flowText } from "../host/editor/serialize.ts";
import { type Splice, Splices } from "../host/editor/splices.ts";
import { styleOf } from "../host/editor/style.ts";
import type { SyntaxTree } from "../host/editor/tree.ts";
import { yamlTree } from "../host/editor/yaml-tree.ts";
import { isMap } from "../host/util/values.ts";

export type SettingPath = [key: string, inner?: string];
type Settings = Record<string, unknown>;

/** The editor takes a document without the marker that starts it. */
const START_MARKER = /^(?:[ \t]*(?:#.*)?\n)*---(?:[ \t]+#.*|[ \t]*)\n/;
const PLAIN_STYLE = styleOf(yamlTree("key: { key: value }\n"));

/** Gives undefined unless the text is a map, or empty. */
export function settingsIn(text: string): Settings | undefined {
  const document = parseDocument(text);
  try {
    const value = document.errors.length === 0 && (document.toJS() ?? {});
    return isMap(value) ? value : undefined;
  } catch {
    // An alias lacks its anchor.
    return undefined;
  }
}

function spliced(text: string, splices: Splice[] = []): string {
  return splices.reduceRight((result, { start, end, text }) => result.slice(0, start) + text + result.slice(end), text);
}

function withoutKey(tree: SyntaxTree, key: string): string {
  const { root, text } = tree;
  const entry = root.entries.find(({ name }) => name === key);
  if (!entry) return text;
  if (root.entries.length > 1)
    return spliced(text, splicesFor(tree, styleOf(tree), [{ kind: "remove", holder: { value: root }, entry }]));
  // A fix never empties a document, so `splicesFor` does not either.
  const splices = new Splices(tree);
  if (root.isFlow) splices.cut(root.start, root.end, "", () => "");
  else new BlockEditor(splices, PLAIN_STYLE).remove(root, new Set([entry]));
  return spliced(text, splices.joined);
}

/** The members of a map are put into one that is there already. */
function changesFor(holder: NodeInTree, name: string, value: unknown): TreeChange[] {
  const entry = holder.value.entries.find((written) => written.name === name);
  if (!entry) return [{ kind: "add", holder, member: [name, value] }];
  if (!isMap(value) || entry.value.kind !== "map") return [{ kind: "replace", holder, entry, value }];
  return Object.entries(value).flatMap((member) =>
    changesFor({ value: entry.value, entry, parent: holder }, ...member),
  );
}

function withKey(tree: SyntaxTree, key: string, value: unknown): string {
  const { root, text } = tree;
  if (root.entries.length > 0)
    return spliced(text, splicesFor(tree, styleOf(tree), changesFor({ value: root }, key, value)));
  const splices = new Splices(tree);
  splices.cut(root.start, root.end, "", () => "");
  const lines = blockLines([[key, value]], PLAIN_STYLE, () => undefined);
  return `${spliced(text, splices.joined).replace(/^\s+$/, "")}${lines.join("\n")}\n`;
}

/** Gives the new text, and what the key is meant to hold in it. */
function edited(text: string, old: unknown, [key, inner]: SettingPath, value: string): [string, unknown] {
  // The other fields of a map are refused without the one that the menu sets, so they wait in a comment.
  const note = `# ${key} also had: `;
  const { [inner ?? ""]: _, ...others } = inner && isMap(old) ? old : {};
  if (value === "") {
    const kept = Object.keys(others).length > 0 ? `${note}${flowText(others, PLAIN_STYLE)}\n` : "";
    return [withoutKey(yamlTree(text), key) + kept, undefined];
  }
  if (!inner) return [withKey(yamlTree(text), key, value), value];
  const line = old === undefined ? text.split(/^/m).findLast((written) => written.startsWith(note)) : undefined;
  const waiting = line && !line.includes("#", 1) ? settingsIn(line.slice(note.length)) : undefined;
  const fields = { [inner]: value, ...waiting };
  const rest = line && waiting ? text.replace(line, "") : text;
  return [withKey(yamlTree(rest || "\n"), key, fields), { ...others, ...fields, [inner]: value }];
}

/** Spells settings so that two are alike whatever the order of their keys. */
function canonical(settings: Settings | undefined): string {
  return JSON.stringify(settings, (_, value) =>
    isMap(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );
}

/** An empty value removes the path's key. The result is undefined where another setting would change too. */
export function withSetting(text: string, path: SettingPath, value: string): string | undefined {
  const before = settingsIn(text);
  if (!before) return undefined;
  try {
    const whole = text.endsWith("\n") ? text : `${text}\n`;
    const head = START_MARKER.exec(whole)?.[0] ?? "";
    const [body, intended] = edited(whole.slice(head.length) || "\n", before[path[0]], path, value);
    const result = head + body;
    return canonical(settingsIn(result)) === canonical({ ...before, [path[0]]: intended }) ? result : undefined;
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}
