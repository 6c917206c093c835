/** Turns other tools' regular expressions and braces into plain globs, as far as a glob can say the same. */

const MOST_GLOBS = 64;
const TOKEN = /\\.|\.[*+]|\((?:\?:)?|./gs;

/** These mark the anchors until every alternative is spelt out. */
const [START, END] = ["\0^", "\0$"];

/** Reads alternatives up to a closing bracket, and takes them off `tokens`. */
function alternatives(tokens: string[], dot: string): string[] | undefined {
  const done: string[] = [];
  let open = [""];
  for (let token = tokens.shift(); token !== undefined && token !== ")"; token = tokens.shift()) {
    if (token === "|") {
      done.push(...open);
      open = [""];
      continue;
    }
    const pieces = token.startsWith("(") ? alternatives(tokens, dot) : piecesOf(token, dot);
    if (!pieces) return undefined;
    // After .+ a ? only makes it lazy.
    if (tokens[0] === "?" && tokens.shift() && token !== ".+") pieces.push("");
    open = open.flatMap((head) => pieces.map((piece) => head + piece));
    if (open.length + done.length > MOST_GLOBS) return undefined;
  }
  return [...done, ...open];
}

function piecesOf(token: string, dot: string): string[] | undefined {
  const special = { ".*": "*", ".+": "?*", ".": dot, "^": START, $: END }[token];
  if (special !== undefined) return [special];
  if (/^\\[^\w*?]$/.test(token)) return [token.slice(1)];
  return /^[^\\*+?[\]{}\0]$/.test(token) ? [token] : undefined;
}

/**
 * The globs together match what the expression does. With `dot` as ".", a lone dot is taken for itself, which is what
 * people mean in a host or a label.
 */
export function globsOf(expression: string, dot: "?" | "." = "?"): string[] | undefined {
  // kube-linter reads a leading ! as "does not match".
  if (expression.startsWith("!")) return undefined;
  const tokens: string[] = expression.match(TOKEN) ?? [];
  const count = (bracket: string): number => tokens.filter((token) => token.startsWith(bracket)).length;
  if (count("(") !== count(")") || count("(") > MOST_GLOBS) return undefined;
  const globs = alternatives(tokens, dot)?.map((text) => {
    const head = text.startsWith(START) ? text.slice(START.length) : `*${text}`;
    return (head.endsWith(END) ? head.slice(0, -END.length) : `${head}*`).replace(/\*+/g, "*");
  });
  return globs && tokens.length === 0 && !globs.some((glob) => glob.includes("\0")) ? [...new Set(globs)] : undefined;
}

const MOST_PATTERNS = 256;
const INNERMOST_BRACES = /(?<!\\)\{([^{}]*)\}/;

/** .gitignore has no `{a,b}`. */
export function withoutBraces(glob: string): string[] | undefined {
  const done = new Set<string>();
  const waiting = [glob];
  for (const text of waiting) {
    const match = INNERMOST_BRACES.exec(text);
    if (!match) done.add(text);
    else waiting.push(...(match[1] ?? "").split(",").map((choice) => text.replace(INNERMOST_BRACES, () => choice)));
    if (waiting.length > MOST_PATTERNS) return undefined;
  }
  return [...done];
}
