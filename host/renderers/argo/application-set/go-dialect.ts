/** Respells a Go template so that Helm evaluates it as Argo CD does. The two differ in functions and in missing keys. */

/** These are the values of Go's option `missingkey`. Helm always has `zero`. */
export type MissingKey = "invalid" | "zero" | "error";

export const NO_KEY = "no key";
/** Helm's functions give such a text as their result, where Argo CD's fail. */
const HELM_ERROR = "^error (converting YAML|unmarshaling JSON)";

/** The respelt templates call these. */
export const HELPERS = `
{{- define "wardpack.normalize" -}}
{{ regexReplaceAll "[^-a-z0-9.]" (lower .) "-" | trunc 253 | trimAll "-." }}
{{- end }}
{{- define "wardpack.slugify" -}}
{{- $most := 50 }}{{ if gt (len .) 1 }}{{ $most = index . 0 }}{{ end }}
{{- $keepsWords := or (lt (len .) 3) (index . 1) }}
{{- $slug := include "wardpack.normalize" (last .) }}
{{- if not $keepsWords }}{{ $slug = trunc $most $slug }}{{ end }}
{{- $slug = regexReplaceAll "[-.]+" $slug "-" | trimAll "-" }}
{{- if and $keepsWords (gt $most 0) (gt (len $slug) $most) }}
{{- $slug = regexReplaceAll "-[^-]*$" (trunc (int (add1 $most)) $slug) "" | trunc $most }}
{{- end }}
{{- $slug }}
{{- end }}
{{- define "wardpack.map" -}}
{{- if get (fromYaml .) "Error" | toString | regexMatch "${HELM_ERROR}" }}{{ fail "expected a map in YAML" }}{{ end }}
{{- . }}
{{- end }}
{{- define "wardpack.list" -}}
{{- if fromYamlArray . | first | toString | regexMatch "${HELM_ERROR}" }}{{ fail "expected a list in YAML" }}{{ end }}
{{- . }}
{{- end }}
{{- define "wardpack.json" -}}
{{- if eq (printf "[0,%s]" . | fromJsonArray | len) 2 }}{{ . }}{{ else }}null{{ end }}
{{- end }}
{{- define "wardpack.require" -}}
{{- $line := index . 0 }}{{ $holder := index . 1 }}
{{- range slice . 2 }}
{{- if typeIs "map[string]interface {}" $holder }}
{{- if not (hasKey $holder .) }}{{ fail (printf "${NO_KEY} %s on line %d" . $line) }}{{ end }}
{{- $holder = get $holder . }}
{{- end }}
{{- end }}
{{- end }}`;

/** Each call gets another name, and may be piped on. Helm's fromJson reads only maps. */
const CALLS = new Map<string, [name: string, suffix?: string]>([
  ["normalize", ['include "wardpack.normalize"']],
  ["slugify", ["list", ' | include "wardpack.slugify"']],
  ["fromYaml", ['include "wardpack.map"', " | fromYaml"]],
  ["fromYamlArray", ['include "wardpack.list"', " | fromYamlArray"]],
  ["fromJson", ['include "wardpack.json"', " | mustFromJson"]],
]);

const ONLY_IN_HELM =
  /^(?:include|tpl|required|lookup|getHostByName|(?:to|mustTo|from)Toml|mustToYaml|toYamlPretty|fromJsonArray)$/;
const KEYWORD = /^(?:if|else|range|with|template|block|define)$/;
/** Argo CD holds these as maps of strings, where `index` gives an empty text for a missing key. */
const STRING_MAP = /\.(?:metadata\.(?:labels|annotations)|values)$/;

const QUOTED = /"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)*'/.source;
const ACTION = new RegExp(String.raw`\{\{(?:-\s)?(?:/\*.*?\*/)?(?:${QUOTED}|.)*?(?:\}\}|$)`, "gs");
const TOKEN = new RegExp(String.raw`/\*.*?\*/|${QUOTED}|\s-\}\}|\{\{-\s|[-+$.\p{L}\p{N}_]+|.`, "gsu");
const CHAIN = /^(\$[\p{L}\p{N}_]*)?((?:\.[\p{L}_][\p{L}\p{N}_]*)+)$/u;

/** Gives the keys of each field that a text's actions name, such as `.path.basename` or `index .values "env"`. */
export function fieldsNamedIn(text: string): string[][] {
  const named = text.matchAll(/(?<![\w)])\$?((?:\.\w+)+|\.(?= "))((?: +(?:"[^"]*"|\d+))*)/g);
  return [...named].flatMap(([, chain = "", rest = ""]) => {
    const keys = chain.split(".").filter(Boolean);
    const indexes = (rest.match(/"[^"]*"|\d+/g) ?? []).map((key) => key.replaceAll('"', ""));
    return indexes.length > 0 ? [[...keys, ...indexes], keys] : [keys];
  });
}

/** Gives the names of the fields, variables and functions in a template. Unlike its texts, they hold no secret. */
export function namesIn(template: string): string[] {
  const tokens = (template.match(ACTION) ?? []).flatMap((action) => action.match(TOKEN) ?? []);
  return tokens.filter((token) => /^[$.\p{L}]/u.test(token));
}

export class UnknownFunction extends Error {
  constructor(
    name: string,
    readonly line: number,
  ) {
    super(`function "${name}" not defined`);
  }
}

function guarded(token: string, missingKey: MissingKey, line: number): string {
  const [, variable = "", chain] = CHAIN.exec(token) ?? [];
  if (!chain || missingKey === "zero") return token;
  const keys = chain.slice(1).split(".");
  // A field of a missing value is missing too if that value stands in brackets.
  if (missingKey === "invalid") return keys.reduce((holder, key) => `(${holder}.${key})`, variable);
  const names = keys.map((key) => `"${key}"`).join(" ");
  return `(or (include "wardpack.require" (list ${line} ${variable || "."} ${names})) ${token})`;
}

function respeltAction(action: string, missingKey: MissingKey, line: number): string {
  const written: string[] = action.match(TOKEN) ?? [];
  const tokens = [...written];
  /** Each level of brackets has its current command, as the index of each operand's first and last token. */
  const levels = [{ operands: [] as [number, number][], isPiped: false }];
  const endCommand = ({ operands, isPiped }: (typeof levels)[number]): void => {
    const [name = "", argument = ""] = operands.map(([first]) => written[first]);
    // A field that is given arguments is a method.
    const fields = operands.length > 1 || isPiped ? operands.slice(1) : operands;
    for (const [first] of fields) tokens[first] = guarded(tokens[first] as string, missingKey, line);
    const isOfStrings = name === "index" && operands.length === 3 && STRING_MAP.test(argument);
    const [call, suffix = ""] = CALLS.get(name) ?? (isOfStrings ? [name, ' | default ""'] : []);
    if (call) {
      tokens[operands[0]?.[0] as number] = call;
      tokens[operands.at(-1)?.[1] as number] += suffix;
    }
    operands.length = 0;
  };
  for (const [index, token] of written.entries()) {
    const level = levels.at(-1) as (typeof levels)[number];
    if (ONLY_IN_HELM.test(token.split(".")[0] as string)) throw new UnknownFunction(token, line);
    if (token === "(") {
      level.operands.push([index, index]);
      levels.push({ operands: [], isPiped: false });
    } else if (token === ")" && levels.length > 1) {
      endCommand(level);
      levels.pop();
      levels.at(-1)?.operands.at(-1)?.splice(1, 1, index);
    } else if (token === "|") {
      endCommand(level);
      level.isPiped = true;
    } else if (token === "=" || KEYWORD.test(token)) level.operands.length = 0;
    else if (written[index - 1] === ")" && token.startsWith(".")) {
      const operand = level.operands.at(-1) ?? [index, index];
      const keys = missingKey === "invalid" ? token.split(/(?=\.)/) : [token];
      tokens[index] = keys.join(")");
      tokens[operand[0]] = "(".repeat(keys.length - 1) + tokens[operand[0]];
      operand[1] = index;
    } else if (/^[-+$.\p{L}\p{N}_"'`]/u.test(token)) level.operands.push([index, index]);
  }
  for (const level of levels) endCommand(level);
  return tokens.join("");
}

/** Every action stays on its line. Throws for a function that Helm has and Argo CD lacks. */
export function respelt(template: string, missingKey: MissingKey): string {
  let [line, counted] = [1, 0];
  return template.replace(ACTION, (action, offset: number) => {
    line += template.slice(counted, offset).split("\n").length - 1;
    counted = offset;
    return respeltAction(action, missingKey, line);
  });
}
