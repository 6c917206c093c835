/**
 * Compares wardpack with kubeconform on the same JSON Schemas: see docs/accuracy.md.
 *
 *     npx tsx bench/schemas.ts CATALOGUE SEED FOLDER…
 *
 * It needs kubeconform on PATH, and a checkout of a catalogue. The custom resources in the folders are the samples.
 *
 * The manual's figures use kubeconform at e65429b with `-strict`, datreeio/CRDs-catalog at 7b1e26ef, the seed 20270101,
 * ../shared/corpus/manifests, and checkouts of onedr0p/home-ops at d9078e4d, kubernetes-sigs/gateway-api at 8bb74df0,
 * external-secrets/external-secrets at 378bdb62 and prometheus-operator/prometheus-operator at f8fafd47.
 */
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import { parseAllDocuments } from "yaml";
import { orElse } from "../host/util/errors.ts";
import { COMMAND } from "../test/support/cli.ts";
import type { Sample } from "../test/validity/corpus.ts";
import { mutantsOf } from "../test/validity/mutations.ts";
import { jsonOutputOf } from "../test/validity/trial.ts";

const MUTANTS = 3000;

const [catalogue, seed, ...folders] = process.argv.slice(2);
if (!catalogue || !existsSync(catalogue) || folders.length === 0) throw new Error("give CATALOGUE SEED FOLDER…");
const template = `${catalogue}/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json`;

function samplesIn(file: string): Sample[] {
  const documents = parseAllDocuments(readFileSync(file, "utf8"), { version: "1.1", logLevel: "silent" });
  return documents.flatMap((document) => {
    const object = document.errors.length > 0 ? undefined : orElse(() => document.toJS(), undefined);
    const [group, version] = String(object?.apiVersion).split("/");
    const schema = `${catalogue}/${group}/${String(object?.kind).toLowerCase()}_${version}.json`;
    // A variable or a template would be filled in before either tool should see it.
    const isFinal = !/\$\{|\{\{/.test(JSON.stringify(object) ?? "");
    return existsSync(schema) && isFinal && object.metadata?.name ? [{ origin: file, object }] : [];
  });
}

function compare(title: string, samples: Sample[]): void {
  const folder = mkdtempSync(join(tmpdir(), "wardpack-bench-"));
  for (const [index, { object }] of samples.entries())
    writeFileSync(join(folder, `${index}.json`), JSON.stringify(object));
  const locations = ["-strict", "-output", "json", "-schema-location", template, folder];
  const { resources } = jsonOutputOf<{ resources: { filename: string; msg: string }[] }>("kubeconform", locations);
  const flags = ["--no-render", "--format", "json", "--select", "schema-violation", "--schema-location", template];
  type Report = { findings: { file: string; severity: string; message: string }[] };
  const { findings } = jsonOutputOf<Report>(process.execPath, [COMMAND, "check", ...flags, folder]);
  rmSync(folder, { recursive: true });

  const indexOf = (file: string): number => Number.parseInt(basename(file), 10);
  const theirs = new Map(resources.map(({ filename, msg }) => [indexOf(filename), msg.replace(/.*?json#?'/, "")]));
  const errors = findings.filter(({ severity }) => severity === "error");
  const ours = new Map(errors.map(({ file, message }) => [indexOf(file), message]));
  const beyond = (a: typeof ours, b: typeof ours, tool: string): number => {
    const only = [...a].filter(([index]) => !b.has(index));
    for (const [index, message] of only)
      console.error(`${title}, only ${tool}: ${message} (${samples[index]?.origin})`);
    return only.length;
  };
  const [onlyTheirs, onlyOurs] = [beyond(theirs, ours, "kubeconform"), beyond(ours, theirs, "wardpack")];
  const refusals = `both refuse ${theirs.size - onlyTheirs}, only kubeconform ${onlyTheirs}, only wardpack ${onlyOurs}`;
  console.log(`${samples.length} ${title}: ${refusals}`);
}

const files = folders.flatMap((cwd) => globSync("**/*.{yaml,yml}", { cwd, absolute: true }).sort());
const samples = [...new Map(files.flatMap(samplesIn).map((each) => [JSON.stringify(each.object), each])).values()];
console.log(`${new Set(samples.map(({ object }) => `${object.apiVersion} ${object.kind}`)).size} schemas`);
compare("objects", samples);
compare("mutants", mutantsOf(samples, Number(seed), MUTANTS));
