/** Checks a label selector as the API server does, so that a bad one gives one error and not hundreds. */
const TOKEN = /!=|==|[=!(),<>]|[^=!(),<> \t\r\n]+/g;
const SYMBOL = /^[=!(),<>]/;
const NAME = /^[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?$/;
const PREFIX = /^(?=.{1,253}$)[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/;
const NAME_RULE = 'up to 63 letters, digits, "-", "_" and ".", with a letter or digit at each end';

function keyFault(key: string | undefined): string | undefined {
  if (key === undefined || SYMBOL.test(key))
    return `a label's key is missing ${key ? `before "${key}"` : "at the end"}`;
  const slash = key.indexOf("/");
  if (slash >= 0 && !PREFIX.test(key.slice(0, slash))) return `the prefix of "${key}" is not a lower-case DNS name`;
  return NAME.test(key.slice(slash + 1)) ? undefined : `"${key}" is not a label's key (${NAME_RULE})`;
}

function valueFault(value: string): string | undefined {
  return NAME.test(value) ? undefined : `"${value}" is not a label's value (${NAME_RULE})`;
}

function setFault(tokens: string[], operator: string): string | undefined {
  if (tokens.shift() !== "(") return `"${operator}" takes values in brackets, as in "tier ${operator} (web,api)"`;
  for (let token = tokens.shift(); token !== ")"; token = tokens.shift()) {
    if (token === undefined) return '")" is missing at the end';
    if (token === ",") continue;
    const fault = valueFault(token);
    if (fault) return fault;
    if (tokens[0] && tokens[0] !== "," && tokens[0] !== ")") return `a comma is missing before "${tokens[0]}"`;
  }
  return undefined;
}

/** Takes one requirement off the tokens. */
function requirementFault(tokens: string[]): string | undefined {
  const isOver = (): boolean => tokens.length === 0 || tokens[0] === ",";
  const isNegated = tokens[0] === "!" && Boolean(tokens.shift());
  const fault = keyFault(tokens.shift());
  if (fault || isNegated || isOver()) return fault;
  const operator = tokens.shift() ?? "";
  if (operator === "in" || operator === "notin") return setFault(tokens, operator);
  if (operator === "<" || operator === ">")
    return /^\d{1,18}$/.test(tokens.shift() ?? "") ? undefined : `"${operator}" takes a whole number`;
  if (!["=", "==", "!="].includes(operator)) return `"${operator}" is not one of =, !=, in and notin`;
  return isOver() ? undefined : valueFault(tokens.shift() ?? "");
}

/** Says what is wrong with a selector, if anything. An empty one is wrong, since it would match everything. */
export function selectorFault(selector: string): string | undefined {
  const tokens: string[] = selector.match(TOKEN) ?? [];
  for (;;) {
    const fault = requirementFault(tokens);
    if (fault || tokens.length === 0) return fault;
    const separator = tokens.shift();
    if (separator !== ",") return `a comma is missing before "${separator}"`;
  }
}
