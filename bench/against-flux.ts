/**
 * Times `render` against `flux build kustomization --recursive`, on a Git checkout whose charts are all remote.
 *
 *   npm run bench:flux -- FOLDER FILE   FILE lies in FOLDER, and holds only the Kustomization that deploys all others
 *
 * Neither renders a chart, asks a cluster or needs the network, unless a kustomization has a remote base, which Flux would
 * fetch. Both must print the same objects.
 */
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse, parseAllDocuments } from "yaml";
import { inEmptyFolder, measuredRun } from "./measured-run.ts";
import { median } from "./median.ts";

const TURNS = 5;
/** These replace the checkout's own settings, which may map a chart to a folder. */
const SETTINGS = "unrendered: [{kinds: [HelmRelease], reason: Flux's command renders no chart}]\n";

const [folder, file] = process.argv.slice(2);
if (!folder || !file) throw new Error("name a checkout, and the file of its outermost Kustomization");
const { apiVersion, metadata, spec } = parse(readFileSync(join(folder, file), "utf8"));
const { kind, name, namespace = metadata.namespace } = spec.sourceRef;
const FLUX_ARGS = [
  ...["build", "kustomization", metadata.name, `--namespace=${metadata.namespace}`, `--path=${spec.path}`],
  ...[`--kustomization-file=${file}`, "--recursive", "--dry-run", `--local-sources=${kind}/${namespace}/${name}=.`],
];

function objectsIn(text: string): Map<string, unknown> {
  const objects = parseAllDocuments(text).flatMap((document) => document.toJS() ?? []);
  return new Map(
    objects.map((each) => [`${each.apiVersion} ${each.kind} ${each.metadata.namespace}/${each.metadata.name}`, each]),
  );
}

function requireSameObjects(printed: string, theirs: Map<string, unknown>): void {
  const ours = objectsIn(printed);
  // Flux does not print the Kustomization that it is given.
  ours.delete(`${apiVersion} Kustomization ${metadata.namespace}/${metadata.name}`);
  const labels = new Set([...ours.keys(), ...theirs.keys()]);
  const different = [...labels].filter((label) => !isDeepStrictEqual(ours.get(label), theirs.get(label)));
  if (different.length > 0 || labels.size === 0) throw new Error(`these objects differ: ${different.join(", ")}`);
}

function turn(home: string): Record<string, number> {
  const start = performance.now();
  const env = { PATH: process.env.PATH, HOME: home, KUBECONFIG: join(home, "none") };
  const printed = execFileSync("flux", FLUX_ARGS, { cwd: folder, env, encoding: "utf8", maxBuffer: 2 ** 30 });
  const fluxMs = performance.now() - start;
  const settings = join(home, "wardpack.yaml");
  writeFileSync(settings, SETTINGS);
  const render = () =>
    measuredRun(["render", "--show-secrets", "--config", settings, file as string], folder as string, home);
  const [cold, warm, theirs] = [render(), render(), objectsIn(printed)];
  for (const { stdout } of [cold, warm]) requireSameObjects(stdout, theirs);
  return { objects: theirs.size, flux: fluxMs, "empty cache": cold.ms, "warm cache": warm.ms };
}

const turns = Array.from({ length: TURNS }, () => inEmptyFolder(turn));
const medianOf = (key: string): number => Math.round(median(turns.map((each) => each[key] as number)));
const rows = ["flux", "empty cache", "warm cache"].map((run) => ({
  run,
  ms: medianOf(run),
  "of Flux's": Number((medianOf(run) / medianOf("flux")).toFixed(2)),
}));
console.log(`Both print the same ${medianOf("objects")} objects.`);
console.table(rows);
process.exitCode = rows.some(({ ms }) => ms > medianOf("flux")) ? 1 : 0;
