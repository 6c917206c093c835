/** Puts the same objects to the API server and to a checker, and compares their verdicts. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { packageRoot } from "../../host/installation.ts";
import { CRD_FOLDER, MANIFEST_FOLDER, type Sample, samplesIn } from "./corpus.ts";
import { type Mutant, mutantsOf } from "./mutations.ts";
import { type Judged, Oracle } from "./oracle.ts";

/** No rule was changed after a look at this seed's objects. */
export const SEED = 20_270_101;
export const MUTANT_COUNT = 4000;

export interface Trial {
  /** The server's version, as `1.34`. */
  version: string;
  corpus: Judged[];
  mutants: Judged<Mutant>[];
}

export async function runTrial(seed: number, count: number): Promise<Trial> {
  const oracle = await Oracle.start(samplesIn(CRD_FOLDER).map(({ object }) => object));
  try {
    const { body } = await oracle.cluster.request<{ minor: string }>("GET", "/version");
    const corpus = await oracle.judgeAll(samplesIn(MANIFEST_FOLDER));
    const accepted = corpus.filter(({ outcome }) => outcome === "accepted");
    const mutants = await oracle.judgeAll(mutantsOf(accepted, seed, count));
    return { version: `1.${Number.parseInt(body.minor, 10)}`, corpus, mutants };
  } finally {
    await oracle.cluster.stop();
  }
}

export interface Complaint {
  file: string;
  text: string;
}

/** Checks a folder that has a file for each object. */
export type Tool = (folder: string) => Complaint[];

export type Checked<T> = T & { errors: string[] };

export function checkAll<T extends Sample>(samples: T[], tool: Tool): Checked<T>[] {
  const folder = mkdtempSync(join(tmpdir(), "wardpack-trial-"));
  try {
    for (const [index, { object }] of samples.entries())
      writeFileSync(join(folder, `${index}.json`), JSON.stringify(object));
    const checked = samples.map((sample): Checked<T> => ({ ...sample, errors: [] }));
    for (const { file, text } of tool(folder)) checked[Number.parseInt(basename(file), 10)]?.errors.push(text);
    return checked;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function jsonOutputOf<Output>(program: string, args: string[]): Output {
  const { stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  if (!stdout) throw error ?? new Error(stderr);
  return JSON.parse(stdout);
}

interface Report {
  findings: { file: string; rule: string; severity: string; message: string }[];
  errors: { file: string; message: string }[];
}

/** The errors of the validity rules, and of the one KubeRay rule to which they leave a fault of a Pod. */
export function wardpackFor(version: string): Tool {
  return (folder) => {
    const { findings, errors } = jsonOutputOf<Report>(process.execPath, [
      ...[join(packageRoot, "dist/wardpack.cjs"), "check", folder, "--format", "json"],
      ...["--select", "validity,ray-group-no-containers", "--kubernetes-version", version, "--crd", CRD_FOLDER],
    ]);
    return [
      ...findings
        .filter(({ severity }) => severity === "error")
        .map(({ file, rule, message }) => ({ file, text: `${rule}: ${message}` })),
      ...errors.map(({ file, message }) => ({ file, text: message })),
    ];
  };
}

export function compare<T extends Checked<Judged>>(checked: T[]) {
  const accepted = checked.filter(({ outcome }) => outcome === "accepted");
  const rejected = checked.filter(({ outcome }) => outcome === "rejected");
  const caught = rejected.filter(({ errors }) => errors.length > 0);
  return {
    accepted,
    rejected,
    caught,
    missed: rejected.filter(({ errors }) => errors.length === 0),
    falseAlarms: accepted.filter(({ errors }) => errors.length > 0),
    saidTwice: caught.filter(({ errors }) => errors.length > 1),
    leftOut: checked.filter(({ outcome }) => outcome === "left out"),
  };
}

/** `reason (count), …`. */
export function tally(leftOut: Judged[]): string {
  const counts = new Map<string, number>();
  for (const { reason } of leftOut) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return [...counts].map(([reason, count]) => `${reason} (${count})`).join(", ") || "none";
}
