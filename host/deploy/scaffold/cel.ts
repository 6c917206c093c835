/** Writes the pieces of CEL that match conditions are made of. The API server refuses a request on which one fails. */

/** The setting `controllers` has this word for the users below, as in assembly/settings/controllers.ts. */
const DEFAULT_CONTROLLERS = "system:workload-controllers";
const WORKLOAD_CONTROLLERS = [
  "system:kube-controller-manager",
  ...["deployment", "replicaset", "replication", "statefulset", "daemon-set", "job", "cronjob"].map((name) =>
    systemAccount(`${name}-controller`),
  ),
];

/** An expression may cost a million. The search of a full ConfigMap for one text costs 420,000, and each key some 30. */
const MOST_TEXTS = 2;
const MOST_KEYS = 1000;
/** The cost of a search grows with each ten characters that are sought. */
const LONGEST_FRAGMENT = 10;

export function systemAccount(name: string): string {
  return `system:serviceaccount:kube-system:${name}`;
}

function literal(text: string): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `'${text.replace(/['\\]/g, "\\$&").replace(/\p{Cc}/gu, escaped)}'`;
}

export function list(texts: string[]): string {
  return `[${texts.map(literal).join(", ")}]`;
}

export function isUser(names: string[]): string {
  return `request.userInfo.username in ${list(names)}`;
}

/** To the module, `?` is one UTF-16 code unit. */
function patternOf(glob: string): string {
  const escaped = glob.replace(/[\\^$.|+()[\]{}]/g, "\\$&");
  return escaped.replaceAll("*", ".*").replaceAll("?", "[\\x{0}-\\x{FFFF}]");
}

/** `controllers` is the setting of that name, and is not empty. */
export function isController(controllers: string[]): string {
  const all = controllers.flatMap((entry) => (entry === DEFAULT_CONTROLLERS ? WORKLOAD_CONTROLLERS : entry));
  const globs = all.filter((entry) => /[*?]/.test(entry));
  const names = all.filter((entry) => !globs.includes(entry));
  const matches = (glob: string): string => `request.userInfo.username.matches(${literal(`(?s)^${patternOf(glob)}$`)})`;
  return [...(names.length > 0 ? [isUser(names)] : []), ...globs.map(matches)].join(" || ");
}

/** The two maps at `path` differ in none but the keys `except`. */
function isUnchanged(path: string, except: string[]): string {
  const [now, old, isFree] = [`object${path}`, `oldObject${path}`, `k in ${list(except)}`];
  return `${now}.all(k, ${isFree} || (k in ${old} && ${now}[k] == ${old}[k])) && ${old}.all(k, ${isFree} || k in ${now})`;
}

/** The API server lets no finalizer be added to an object that is being deleted. */
export const ONLY_REMOVES_FINALIZERS: string = [
  "request.operation == 'UPDATE' && has(oldObject.metadata.deletionTimestamp)",
  `size(object) + size(oldObject) <= ${MOST_KEYS}`,
  isUnchanged("", ["metadata"]),
  isUnchanged(".metadata", ["finalizers", "managedFields"]),
].join(" && ");

/** Wherever bytes hold the text, their base64 holds one of these, by where in a group of three bytes the text starts. */
function base64Fragments(text: string): string[] {
  return [0, 1, 2].map((offset) => {
    const encoded = Buffer.from(" ".repeat(offset) + text).toString("base64");
    const [start, end] = [Math.ceil((offset * 4) / 3), Math.floor(((offset + text.length) * 4) / 3)];
    return encoded.slice(start, end).slice(0, LONGEST_FRAGMENT);
  });
}

/** It is also true of a ConfigMap with too many keys to search. There is none for too many texts. */
export function configMapMayHold(texts: string[]): string | undefined {
  if (texts.length > MOST_TEXTS) return undefined;
  const holds = (field: string, parts: string[]): string => {
    const search = parts.map((part) => `${field}[k].contains(${literal(part)})`).join(" || ");
    return `(has(${field}) && (size(${field}) > ${MOST_KEYS} || ${field}.exists(k, ${search})))`;
  };
  return `${holds("object.data", texts)} || ${holds("object.binaryData", texts.flatMap(base64Fragments))}`;
}

/** A Scale leaves out a count of 0. A count that was too low already may stay or rise. */
export function scalesBelow(bound: number): string {
  const [now, old] = ["object", "oldObject"].map((scale) => `${scale}.?spec.?replicas.orValue(0)`);
  return `${now} > 0 && ${now} < ${bound} && (${old} == 0 || ${now} < ${old})`;
}
