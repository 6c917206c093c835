/**
 * What `wardpack/sdk` gives a pack of one's own. All that is declared here stays, in every later release.
 * The compiler driver takes the exported names from this file, and editors take their types from it.
 */

/**
 * One value of a JSON or YAML document. No read traps: a missing or mistyped field gives a node that answers false or
 * empty and still knows its pointer, so that a finding can be put on it. Null counts as absent.
 */
export declare class Node {
  private constructor();
  /** A node that is not there, and has no place. */
  static missing(): Node;
  /** The field `key`, or a field up to four levels down. */
  get(key: string, second?: string | null, third?: string | null, fourth?: string | null): Node;
  /** Whether this is a map in which `key` exists. */
  has(key: string): bool;
  /** The item at `index`. It walks the list, so loop over `items()` instead. */
  at(index: i32): Node;
  /** The items of a list. */
  items(): Node[];
  /** The values of a map, each knowing its `key`. */
  entries(): Node[];
  /** The strings of a list. */
  strings(): string[];
  /** The first map of a list whose field `key` is the string `text`. */
  itemWith(key: string, text: string): Node | null;
  /** This node if it exists, else `other`. */
  or(other: Node): Node;
  /** Whether it is there, and not null. */
  exists(): bool;
  /** Whether the document has it, if only as null. */
  isWritten(): bool;
  /** Absent, or an empty string, list or map. */
  isEmpty(): bool;
  isMap(): bool;
  isList(): bool;
  isString(): bool;
  isNumber(): bool;
  isInteger(): bool;
  isBool(): bool;
  isTrue(): bool;
  isFalse(): bool;
  /** Whether this is the string `text`. */
  is(text: string): bool;
  /** Whether this is a list that holds the string `text`. */
  includes(text: string): bool;
  /** Whether this is `ancestor` or lies below it. */
  isWithin(ancestor: Node): bool;
  /** The string, or "" for any other value. */
  readonly text: string;
  /** A string, number or boolean as text; "" for any other value. */
  readonly scalar: string;
  /** The value for a message: a quoted string, a number, `true`, `a list`, `null`. */
  readonly shown: string;
  /** The number, or NaN for any other value. NaN is neither above nor below anything. */
  readonly number: f64;
  /** The whole number, or `otherwise` for any other value. */
  integerOr(otherwise: i64): i64;
  /** The number of items of a list or entries of a map; 0 for any other value. */
  readonly size: i32;
  /** The key in the parent map, or the index in the parent list. */
  readonly key: string;
  /** The JSON pointer from the root of the object. */
  readonly pointer: string;
  readonly parent: Node | null;
}

/** One Kubernetes object. */
export declare class Resource {
  private constructor();
  readonly root: Node;
  readonly metadata: Node;
  readonly spec: Node;
  readonly labels: Node;
  readonly annotations: Node;
  readonly apiVersion: string;
  /** The core group is "". */
  readonly group: string;
  readonly kind: string;
  /** `Service` or `apps/Deployment`. */
  readonly qualifiedKind: string;
  /** `metadata.name`, or else `metadata.generateName`. */
  readonly name: string;
  /** "" where the manifest sets none. */
  readonly namespace: string;
  /** Every pod spec of the object. */
  readonly pods: Pod[];
  /** The init, regular and ephemeral containers of every pod spec. */
  allContainers(): Container[];
  is(group: string, kind: string): bool;
  /** Whether both are the same object of a cluster, although they may be written twice. */
  isSameAs(other: Resource): bool;
  /** Whether Kubernetes itself, rather than a CRD, defines this kind. */
  isBuiltIn(): bool;
}

/** A pod spec, in a Pod or in any template. */
export declare class Pod {
  private constructor();
  readonly resource: Resource;
  readonly spec: Node;
  /** The pod's own metadata, which in a workload is the template's. */
  readonly metadata: Node;
  readonly labels: Node;
  readonly securityContext: Node;
  /** `serviceAccountName`, or else its deprecated twin. */
  readonly serviceAccount: Node;
  /** Init, regular and ephemeral containers, in that order. */
  readonly containers: Container[];
  readonly volumes: Node[];
  /** How a message names this pod spec: `the pod`, `worker group "gpu"`. */
  readonly label: string;
  /** What follows a name where the object has several pod specs: ` of the head group`. */
  readonly qualifier: string;
  /** Whether an operator merges this into a pod spec of its own, so that a missing field proves nothing. */
  readonly isPartial: bool;
  volumeNamed(name: string): Node | null;
  /** How a message names one of `volumes`: `volume "data"`. */
  volumeLabel(volume: Node): string;
  /** The names of the ports of regular containers and sidecars, which a Service can target. */
  portNames(): string[];
  isWindows(): bool;
}

export declare enum Role {
  Init,
  Regular,
  Ephemeral,
  /** KubeRay's `autoscalerOptions`. */
  RayAutoscaler,
}

export declare class Container {
  private constructor();
  readonly pod: Pod;
  readonly node: Node;
  readonly role: Role;
  readonly name: string;
  /** How a message names it: `init container "setup"`. */
  readonly label: string;
  /** Null if the image is absent or no valid reference. */
  readonly image: Image | null;
  readonly securityContext: Node;
  /** The field `key`, or a field up to four levels down. */
  get(key: string, second?: string | null, third?: string | null, fourth?: string | null): Node;
  /** A field of `securityContext`: the container's if set, else the pod's, else the container's missing node. */
  effective(key: string): Node;
  /** The limit on `cpu`, `memory` and so on: the container's if set, else the pod's, else the container's missing node. */
  limit(resourceName: string): Node;
  isEphemeral(): bool;
  /** A regular container or a sidecar: the ones that may have probes. */
  isLongRunning(): bool;
}

/** The cluster spec of a RayCluster, RayJob, RayService or RayCronJob. */
export declare class RayCluster {
  private constructor();
  readonly resource: Resource;
  readonly spec: Node;
  readonly head: RayGroup;
  readonly workers: RayGroup[];
  /** The head, then the workers. */
  readonly groups: RayGroup[];
  /** The annotations that KubeRay reads with this spec. */
  readonly annotations: Node;
}

/** `headGroupSpec`, or an entry of `workerGroupSpecs`. */
export declare class RayGroup {
  private constructor();
  readonly node: Node;
  readonly isHead: bool;
  /** How a message names it: `the head group`, `worker group "gpu"`. */
  readonly label: string;
  readonly podSpec: Node;
  /** KubeRay takes the first container for Ray's own. */
  readonly rayContainer: Node;
  readonly startParameters: Node;
  /** The first entry of that name in the `env` of Ray's container, or a missing node. */
  variable(name: string): Node;
}

/** What a rule reports to, and reads its parameters from. */
export declare class Report {
  private constructor();
  /** Reports a fault at `node`, which may be missing. */
  add(node: Node, message: string): Finding;
  /** The value of one of the rule's `@param`s: the user's, else its default, else a missing node. */
  parameter(name: string): Node;
  /** Answers questions about the kinds in `@reads` or `@consults`. */
  readonly others: Others;
  /** Keeps what a rule has worked out from other objects, for the next object. */
  readonly memo: Memo;
  /** The Pod Security Standard in force. With none, it is `privileged` at the latest version. */
  readonly standard: Standard;
  /** The Y of the target cluster's version 1.Y: the setting `kubernetesVersion`, or else the newest known. */
  readonly kubernetesMinor: i32;
  /** Whether the user has declared that what the input lacks does not exist. */
  isInputComplete(): bool;
}

export declare enum Severity {
  Off,
  Info,
  Warning,
  Error,
}

export declare class Finding {
  private constructor();
  /** What to do about it. Starts with a verb. */
  help(text: string): Finding;
  /** A remedy after which the workload runs as before. Needs `@fix safe`. */
  safeFix(patch: Patch): Finding;
  /** A remedy that may change how the workload runs. Needs `@fix unsafe`. */
  unsafeFix(patch: Patch): Finding;
  /** Lowers the severity, for a finding that is less certain than the rule's others. */
  atMost(severity: Severity): Finding;
  /** Names the container, for exemptions, where neither the rule's subject nor the node tells. */
  concerning(container: Container): Finding;
  /** Names what the finding is about, for `@yields-to`, where that is wider than its node. */
  about(subject: Node): Finding;
  /** In a rule with `@consults`, marks a finding that the object alone would not give. It never denies. */
  fromOthers(): Finding;
  /** Says that the place and `detail` tell the whole fault, whatever the node holds. Baselines store `detail`. */
  identifiedBy(detail?: string): Finding;
  /**
   * Lists what the violation allows. An update may drop values, and add none. A star at either end of a value is any
   * text, and several calls grant every combination. Baselines store the values, so give no secret.
   */
  grants(name: string, values: string[]): Finding;
  /** Says that it grants the value of `field`. An update may remove that, and may neither set nor change it. */
  grantsValueOf(field: Node): Finding;
  /** Says how grave it is. An update may lower `amount`, and never raise it. */
  measuring(amount: f64): Finding;
  /** Says that it opens the node, so that an update may give its containers no new mount, hook, exec probe or variable. */
  grantsNodeAccess(): Finding;
}

/** The value for `Finding.grants` in which a star is only a star. */
export declare function literal(text: string): string;

/** Changes to an object. */
export declare class Patch {
  private constructor();
  /** Sets `node` to a JSON value, creating the maps above it that are missing. */
  static set(node: Node, json: string): Patch;
  static setBool(node: Node, value: bool): Patch;
  static setString(node: Node, value: string): Patch;
  /** Adds a JSON value at the end of `list`, which need not exist. */
  static append(list: Node, json: string): Patch;
  static remove(node: Node): Patch;
  /** Moves the value of `from` to the field `to`. */
  static move(from: Node, to: Node): Patch;
  /** This patch, then `other`. */
  and(other: Patch): Patch;
}

/** The namespace of a question about every namespace, or about a cluster-wide kind. */
export declare const ANY_NAMESPACE: string;

/** Questions about other objects. A kind is written `Service` or `example.com/Widget`, with no version. */
export declare class Others {
  private constructor();
  /** The objects with a name. For a cluster-wide kind, give ANY_NAMESPACE. */
  named(kind: string, namespace: string, name: string): Matches;
  all(kind: string, namespace: string): Matches;
  /**
   * The objects for which `keysOf` gives `key`. With `label`, a constant `key=value`, the cluster is asked only for
   * objects that carry it; `keysOf` must test it too.
   */
  withKey(kind: string, namespace: string, keysOf: KeysOf, key: string, label?: string): Matches;
  /** The objects whose own labels `selector` matches. Unknown if it is not readable. */
  selectedBy(kind: string, namespace: string, selector: Selector): Matches;
  /** The objects whose selector matches `labels`, such as the disruption budgets of a pod. */
  selecting(kind: string, namespace: string, selectorOf: SelectorOf, labels: Node): Matches;
  /** The pods and pod templates that `selector` matches. Needs `@reads workloads`. */
  podsSelectedBy(namespace: string, selector: Selector): Matches;
  /** Whether it is certain that `selector` matches pods, and that none of them has a port with this name. */
  lacksPort(namespace: string, selector: Selector, portName: string): bool;
}

/** The answer to a question about other objects: found, absent or unknown. */
export declare class Matches {
  private constructor();
  isFound(): bool;
  /** Whether it is certain that nothing matches. Unknown is neither found nor absent. */
  isAbsent(): bool;
  /** The next matching object, or null. */
  next(): Resource | null;
  /** The next match of `podsSelectedBy`, or null. */
  nextPod(): Pod | null;
  /** The matches, for a rule that must see them all. Past a few dozen the rest count as unknown. */
  few(): Resource[];
  /** After `few`, or once `next` has given null: whether those were all. */
  isExhaustive(): bool;
}

/** A label selector. An empty one selects everything; an absent or malformed one, nothing. */
export declare class Selector {
  private constructor();
  /** From `matchLabels` and `matchExpressions`. */
  static of(node: Node): Selector;
  /** From a plain map of labels, as a Service has. */
  static ofLabels(node: Node): Selector;
  readonly node: Node;
  isEmpty(): bool;
  /** Whether it is there, with the right types and known operators. */
  isReadable(): bool;
  matches(labels: Node): bool;
  /** The first `matchLabels` entry or `matchExpressions` item that `labels` fails, or null. */
  firstUnmet(labels: Node): Node | null;
}

/** The parts of `[host[:port]/]path[:tag][@digest]`; "" for a part that is not written. */
export declare class Image {
  private constructor();
  /** The reference, or null if a container runtime would refuse it. */
  static parse(reference: string): Image | null;
  readonly host: string;
  readonly path: string;
  readonly tag: string;
  readonly digest: string;
  /** The host that a runtime pulls from. */
  readonly registry: string;
  /** The path within the registry: `nginx` is `library/nginx`. */
  readonly repository: string;
  /** The last component of the path. */
  readonly baseName: string;
}

/** A Kubernetes quantity such as `100m` or `1.5Gi`, held exactly. */
export declare class Quantity {
  private constructor();
  /** The quantity that a string or number gives, or null. */
  static of(node: Node): Quantity | null;
  static parse(text: string): Quantity | null;
  /** As the manifest spells it, for messages. */
  readonly written: string;
  /** -1, 0 or 1. */
  readonly sign: i32;
  /** The nearest floating-point number. */
  readonly value: f64;
  isWhole(): bool;
  /** Negative, zero or positive as this is below, equal to or above `other`. */
  compare(other: Quantity): i32;
  isAbove(other: Quantity): bool;
  isBelow(other: Quantity): bool;
  /** Exactly this times `thousandths` / 1000, for a factor that is not negative. */
  timesThousandths(thousandths: i32): Quantity;
}

export declare enum Level {
  Privileged,
  Baseline,
  Restricted,
}

/** A level of the Pod Security Standards at one Kubernetes version. */
export declare class Standard {
  private constructor();
  readonly level: Level;
  /** Whether the version is v1.`minor` or later. */
  since(minor: i32): bool;
}

/** The nodes that exist at a path such as `spec.tasks[].name`: `[]` is every item, `*` every value, `a|b` both. */
export declare function select(root: Node, path: string): Node[];
/** The path of `node` as a manifest's author would write it: `spec.tasks[0].template`. */
export declare function dottedPath(node: Node): string;
/** The value of JSON text, such as an annotation's; a missing node if it is not JSON. Report on the field, not on it. */
export declare function parseJson(text: string): Node;
/** The same for the first document of YAML text. */
export declare function parseYaml(text: string): Node;
/** `text` as a JSON string. */
export declare function jsonString(text: string): string;
/** The bytes of padded base64, one character each, or null if Kubernetes would refuse it. */
export declare function decodeBase64(text: string): string | null;

/** A user's string for a message: in double quotes, on one line, and cut if it is very long. */
export declare function quote(text: string): string;
/** A key or name as a manifest would spell it: bare if that is unambiguous, else quoted. */
export declare function spell(text: string): string;
/** `a`, `a or b`, `a, b or c`. */
export declare function inWords(items: string[], conjunction: string): string;
/** The candidate that `typed` most likely stands for, or "" if none is close. */
export declare function nearest(typed: string, candidates: string[]): string;

/** Whether all of `text` matches `pattern`, where `*` is any run of characters and `?` is one. */
export declare function matchesGlob(pattern: string, text: string): bool;
export declare function matchesAnyGlob(patterns: string[], text: string): bool;
/** Whether `resource` is one of `kinds`: globs for `Kind` or `group/Kind`. */
export declare function matchesKind(kinds: string[], resource: Resource): bool;
/** For lists that permit. A `*` in a host stays within one label, but a leading `*.` takes any subdomain. */
export declare function matchesImagePattern(pattern: string, image: Image): bool;
export declare function matchesAnyImagePattern(patterns: string[], image: Image): bool;
/** For lists that forbid. Other spellings of the same registry match too, and a `*` in a host takes anything. */
export declare function matchesImagePatternBroadly(pattern: string, image: Image): bool;

/** Whether `text` is one of the space-separated `words`. */
export declare function isOneOf(text: string, words: string): bool;
/** Whether `text` is not empty and all of it passes `test`. */
export declare function consistsOf(text: string, test: (code: i32) => bool): bool;
/** The index of the first character from `from` on that fails `test`, or the length. */
export declare function skipWhile(text: string, from: i32, test: (code: i32) => bool): i32;
/** The runs of characters that pass `test`. */
export declare function wordsOf(text: string, test: (code: i32) => bool): string[];
/** The value of a string of decimal digits, at most i32.MAX_VALUE; -1 for any other string. */
export declare function naturalNumber(text: string): i32;
/** ASCII letters only. `toLowerCase` would add 10 KB of tables to the module. */
export declare function lowerCase(text: string): string;
export declare function upperCase(text: string): string;
export declare function isDigit(code: i32): bool;
export declare function isLower(code: i32): bool;
export declare function isUpper(code: i32): bool;
export declare function isAlphanumeric(code: i32): bool;
export declare function isWhitespace(code: i32): bool;

/** Whether `text` stands in for a value that a person or a tool fills in later. */
export declare function isPlaceholder(text: string): bool;
/** Whether a tool fills in part of `text` later: `${NAME}` by Flux or envsubst, `{{name}}` by an ApplicationSet. */
export declare function holdsVariable(text: string): bool;
/** Whether the last words of a name such as `DB_PASSWORD` or `api-key` say that it holds a secret. */
export declare function namesSecret(name: string): bool;
/** Whether a value could be a secret itself, rather than a switch, a path, a reference or a placeholder. */
export declare function couldBeSecret(value: string): bool;
/** Whose API key `value` is, going by its form: `a Stripe secret key`; "" if it is nobody's. */
export declare function apiKeyKind(value: string): string;
/** Whether `text` holds the first line of a PEM or PGP private key. */
export declare function holdsPrivateKey(text: string): bool;
/** Whether a key follows such a line. */
export declare function holdsPrivateKeyBody(text: string): bool;
/** Whether it is certain that the user's checkout of `repository` has no folder at `path`. Needs `@scope files`. */
export declare function checkoutLacksFolder(repository: string, path: string): bool;

// These have no name to import.

declare class Memo {
  private constructor();
  /** Start `key` with the rule's name, and always give it the same class `T`. */
  recall<T>(key: string): T | null;
  /** `value` must not change afterwards. */
  remember<T>(key: string, value: T): T;
}
type KeysOf = (resource: Resource) => string[];
/** Null for an object that selects nothing. */
type SelectorOf = (resource: Resource) => Selector | null;
