/** Manifests with a marker where a secret may stand, sound or with one slip of the kind that people make. */
import { seededPick } from "../validity/mutations.ts";

/** Every marker holds this, in either case. */
export const MARKER = /zq7x|zqxw/i;

const VALUES = [
  "Zq7xK2",
  "zqxwword",
  "'a Zq7x b'",
  '"p@ss,Zq7x}"',
  "root:Zq7x@tcp(db:3306)/shop",
  "/c?sv=2020&sig=Zq7x",
  "-pZq7x",
  "WnE3eA+Zq7x/9aGVsbG8gd29ybGQK==",
  "Zq7x-ünï",
  `${"long".repeat(30)}Zq7x`,
  "|\nZq7xOne\nname: Zq7xTwo\n# Zq7xThree",
  ">-\nZq7x one\nZq7x two",
];

const BELOW = "      securityContext: {privileged: true}\n";
const pod = (container: string, spec = "", metadata = "") =>
  `apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n${metadata}spec:\n${spec}  hostPID: true\n  containers:\n` +
  `    - name: app\n      image: app:latest\n${container}${BELOW}`;
const object = (kind: string, body: string, apiVersion = "v1", metadata = "") =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: Not_Valid\n${metadata}${body}stray: 1\n`;

/** The value stands at each `@`. Each document has findings on the lines that follow. */
const PLACES = [
  pod("      env:\n        - name: GREETING\n          value: @\n"),
  pod("      env:\n        - name: A\n          value: @\n        - name: A\n          value: @\n"),
  pod("      env: [{name: GREETING, value: @}]\n"),
  pod("      env:\n        GREETING: @\n"),
  pod("      args:\n        - --user\n        - @\n"),
  pod("      args: [serve, @]\n"),
  pod("      command:\n        - @\n"),
  pod("      command: @\n"),
  pod("      livenessProbe:\n        exec:\n          command: [@]\n"),
  pod(
    "      readinessProbe:\n        httpGet:\n          httpHeaders:\n            - name: X\n              value: @\n",
  ),
  pod("      licence: @\n"),
  pod("      extra:\n        name: @\n        image: @\n"),
  pod("      # old: @\n"),
  pod("", "  database:\n    - host: @\n"),
  pod("", "", "  annotations:\n    example.com/note: @\n"),
  object("Secret", "stringData:\n  db: @\n  other: @\n"),
  object("Secret", "type: kubernetes.io/dockerconfigjson\ndata:\n  .dockerconfigjson: @\n"),
  object("Secret", "stringData: {db: @}\n"),
  object("Secret", "", "v1", "  labels:\n    db: @\n"),
  object("ConfigMap", "data:\n  mode: @\nbinaryData:\n  blob: @\n"),
  object("List", "items:\n  - apiVersion: v1\n    kind: Secret\n    stringData:\n      db: @\n    stray: 1\n"),
  object("Template", "objects:\n  - apiVersion: v1\n    kind: Secret\n    data:\n      db: @\n    stray: 1\n"),
  object("StorageClass", "parameters:\n  user: @\n", "storage.k8s.io/v1"),
  object("HelmRelease", "spec:\n  values:\n    db:\n      name: @\n", "helm.toolkit.fluxcd.io/v2"),
  object("RayCluster", "spec:\n  headGroupSpec:\n    rayStartParams:\n      redis-user: @\n", "ray.io/v1"),
  "apiVersion: example.com/v1\nkind: Widget\nspec:\n  licence: @\nmetadata: {name: a, labels: {a: 1}}\n",
];

/** Each takes the line of the marker, or the one above it. */
const SLIPS: ((line: string) => string)[] = [
  (line) => line,
  (line) => line.replace(/: (?!.*: )/, ":"),
  (line) => line.replace(/: (?!.*: )/, "="),
  (line) => line.replace(/: (?!.*: )/, " "),
  (line) => line.replace(/(\w)(\w):/, "$2$1:"),
  (line) => line.replace(/\w+:/, (key) => key.toUpperCase()),
  (line) => line.replace(/^ */, "$&- "),
  (line) => line.replace("- ", ""),
  (line) => line.replace("- ", "-"),
  (line) => line.replace(/^ {2}/, ""),
  (line) => line.replace(/^ +/, ""),
  (line) => line.replace(/^ +/, "\t"),
  (line) => `  ${line}`,
  (line) => line.replace(/^ */, "$&# "),
  (line) => `${line}\n${line}`,
  (line) => `---\n${line}`,
  ...[..."!&*\"'{[%#"].map((sign) => (line: string) => line.replace(/(?:: |- )(?!.*: )/, `$&${sign}`)),
];

const SAVED: ((text: string) => string)[] = [
  (text) => text,
  (text) => text,
  (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  // A tag sends the document to the slower reader.
  (text) => text.replace("kind: ", "kind: !!str "),
  (text) => `apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n---\n${text}`,
];

export function plantedManifests(seed: number, count: number): string[] {
  const pick = seededPick(seed);
  return Array.from({ length: count }, (_, index) => {
    const lines = (PLACES[index % PLACES.length] as string).split("\n");
    const slipped = lines.findIndex((line) => line.includes("@")) - pick([0, 0, 1]);
    const slip = index < PLACES.length ? String : pick(SLIPS);
    const planted = lines.map((line, number) => {
      const fitsBlock = line.endsWith("@") && !line.includes("#");
      const value = pick(VALUES.filter((text) => fitsBlock || !text.includes("\n")));
      const indented = value.replaceAll("\n", `\n${" ".repeat(line.search(/\w|@/) + 2)}`);
      return (number === slipped ? slip(line) : line).replace("@", () => indented);
    });
    return pick(SAVED)(planted.join("\n"));
  });
}
