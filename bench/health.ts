/**
 * Judges Argo CD's health fixtures: `npm run bench:health -- FOLDER [--list]`, where FOLDER is a checkout of
 * argoproj/argo-cd. `--list` names the disagreements. Exits with 1 if a rate is 5% or more.
 * Every kind is taken to have the status subresource.
 */
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { globSync } from "tinyglobby";
import { parseAllDocuments } from "yaml";
import type { LiveObject } from "../host/cluster/client/client.ts";
import { judge } from "../host/cluster/status/health.ts";
import type { Verdict } from "../host/cluster/status/verdict.ts";
import { listAt, textAt, valueAt } from "../host/util/values.ts";

const LIMIT = 0.05;
const STATUSES = ["Current", "InProgress", "Failed", "Terminating", "Unknown"] as const;

interface Fixture {
  path: string;
  expected: string;
}

interface Outcome extends Fixture {
  verdict: Verdict;
}

function read(path: string): unknown {
  return parseAllDocuments(readFileSync(path, "utf8"), { uniqueKeys: false })[0]?.toJS();
}

function customFixtures(folder: string): Fixture[] {
  return globSync("resource_customizations/**/health_test.yaml", { cwd: folder, absolute: true }).flatMap((file) =>
    listAt(read(file), "tests")
      .filter((test) => valueAt(test, "inputPath"))
      .map((test) => ({
        path: join(dirname(file), String(valueAt(test, "inputPath"))),
        expected: String(valueAt(test, "healthStatus.status")),
      })),
  );
}

function builtInFixtures(folder: string): Fixture[] {
  const tests = join(folder, "gitops-engine/pkg/health");
  const calls = readFileSync(join(tests, "health_test.go"), "utf8").matchAll(
    /"(\.\/testdata\/\S+)", HealthStatus(\w+)/g,
  );
  return [...calls].map(([, path = "", expected = ""]) => ({ path: join(tests, path), expected }));
}

/** The server gives `status` an autoscaler in its preferred version, which has these conditions in its status. */
function asServed(object: LiveObject): LiveObject {
  const conditions = textAt(object.metadata.annotations, "autoscaling.alpha.kubernetes.io/conditions");
  return conditions ? { ...object, status: { conditions: JSON.parse(conditions) } } : object;
}

/** The fixtures come without their CRDs, so every kind is taken to have the status subresource. */
function outcomeOf(fixture: Fixture): Outcome {
  const object = { apiVersion: "", metadata: {}, ...(read(fixture.path) as object) } as LiveObject;
  const verdict = judge(asServed(object), { now: Date.now(), hasStatus: true }) ?? { status: "Current" };
  return { ...fixture, verdict };
}

function isWrong({ expected, verdict: { status } }: Outcome): boolean {
  return expected === "Healthy" ? status === "InProgress" || status === "Failed" : status === "Current";
}

/** Prints the table, and returns whether both rates are under the limit. */
function report(outcomes: Outcome[]): boolean {
  const rows = ["Degraded", "Healthy", "Progressing"].map((expected) => {
    const group = outcomes.filter((outcome) => outcome.expected === expected);
    const counts = STATUSES.map((status) => [status, group.filter(({ verdict }) => verdict.status === status).length]);
    return { expected, total: group.length, counts, rate: group.filter(isWrong).length / group.length };
  });
  console.table(
    Object.fromEntries(
      rows.map(({ expected, total, counts, rate }) => [
        expected,
        { total, ...Object.fromEntries(counts), "wrong, %": Number((100 * rate).toFixed(1)) },
      ]),
    ),
  );
  return rows.every(({ expected, rate }) => expected === "Progressing" || rate < LIMIT);
}

const { values, positionals } = parseArgs({ options: { list: { type: "boolean" } }, allowPositionals: true });
const [folder] = positionals;
if (!folder) throw new Error("name the folder of a checkout of argoproj/argo-cd");
const outcomes = [...customFixtures(folder), ...builtInFixtures(folder)].map(outcomeOf);
if (values.list)
  for (const outcome of outcomes.filter((one) => isWrong(one) || one.verdict.status === "Unknown"))
    console.log(outcome.expected, outcome.path, JSON.stringify(outcome.verdict));
process.exitCode = report(outcomes) ? 0 : 1;
