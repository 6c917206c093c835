/**
 * Compares the verdicts on other projects' admission policies with those of a real API server.
 * Usage: tsx bench/admission-policies.ts FOLDER, a checkout of kubescape/cel-admission-library or of kyverno/policies.
 * Each object is sent as a dry run, under one policy at a time. Of Kyverno's policies, the `*-vpol` folders are used.
 */
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { parseAllDocuments } from "yaml";
import { groupedBy } from "../host/util/lists.ts";
import { bindingOf, ourVerdict, PolicyServer, policyOf } from "../test/host/check/admission-policies/verdicts.ts";
import { startCluster } from "../test/support/cluster.ts";

// biome-ignore lint/suspicious/noExplicitAny: these are other projects' files
type Json = Record<string, any>;

/** The objects of `context` are stored while the others are judged. */
interface Suite {
  name: string;
  context: Json[];
  objects: Json[];
}

const [folder = "."] = process.argv.slice(2);

function objectsIn(...path: string[]): Json[] {
  const documents = parseAllDocuments(readFileSync(join(...path), "utf8"), { version: "1.1", uniqueKeys: false });
  return documents.map((document) => JSON.parse(JSON.stringify(document.toJS()))).filter((object) => object?.kind);
}

/** An edit is written as `spec.containers.[0].image=VALUE`. */
function edited(object: Json, edits: string[]): Json {
  for (const edit of edits) {
    const [path = "", text = ""] = edit.split("=");
    const keys = path.split(".").map((key) => (key.startsWith("[") ? Number(key.slice(1, -1)) : key));
    let holder = object;
    for (const [index, key] of keys.slice(0, -1).entries())
      holder = holder[key] ??= typeof keys[index + 1] === "number" ? [] : {};
    try {
      holder[keys.at(-1) ?? ""] = JSON.parse(text);
    } catch {
      holder[keys.at(-1) ?? ""] = text;
    }
  }
  return JSON.parse(JSON.stringify(object));
}

function kubescapeSuites(): Suite[] {
  const resource = (file: string, edits: string[]): Json =>
    edited(objectsIn(folder, "test-resources", file)[0] ?? {}, edits);
  const crds = objectsIn(folder, "configuration/policy-configuration-definition.yaml");
  return globSync("controls/*/tests.json", { cwd: folder, absolute: true })
    .sort()
    .flatMap((file) => {
      const [policy = {}] = objectsIn(dirname(file), "policy.yaml");
      const { name } = policy.metadata;
      const tests: Json[] = JSON.parse(readFileSync(file, "utf8"));
      const groups = groupedBy(tests, (test) => `${test.binding_template} ${test.param_template}`);
      return [...groups.values()].map((group) => {
        const {
          binding_template: binding = "policy-binding.yaml",
          param_template: params = "default-control-configuration.yaml",
        } = group[0] ?? {};
        const bound = resource(binding, [
          `metadata.name=${name}`,
          `spec.policyName=${name}`,
          `spec.paramRef.name=${name}`,
        ]);
        return {
          name,
          context: [...crds, resource(params, [`metadata.name=${name}`]), policy, bound],
          objects: group.map((test) => resource(test.template, test.field_change_list ?? [])),
        };
      });
    });
}

/** The spec of a Kyverno ValidatingPolicy is that of a ValidatingAdmissionPolicy, with more keys and functions. */
function kyvernoSuites(): Suite[] {
  return globSync("*-vpol/**/.kyverno-test/kyverno-test.yaml", { cwd: folder, absolute: true, dot: true })
    .sort()
    .flatMap((file) => {
      const [{ policies = [], resources = [] } = {}] = objectsIn(file);
      const read = (files: string[]): Json[] => files.flatMap((each) => objectsIn(dirname(file), each));
      return read(policies).map(
        ({ metadata: { name }, spec: { matchConstraints, matchConditions, variables, validations } }) => ({
          name,
          context: [policyOf(name, { matchConstraints, matchConditions, variables, validations }), bindingOf(name)],
          objects: read(resources),
        }),
      );
    });
}

const cluster = await startCluster();
const server = new PolicyServer(cluster);
const counts: Record<string, number> = {};

function count(what: string): void {
  counts[what] = (counts[what] ?? 0) + 1;
}

async function compare({ name, context, objects }: Suite): Promise<void> {
  for (const object of objects) object.metadata = { namespace: "default", ...object.metadata };
  const names = new Set(objects.map(({ metadata }) => metadata.namespace));
  const namespaces = [...names].map((each) => ({ apiVersion: "v1", kind: "Namespace", metadata: { name: each } }));
  for (const object of [...namespaces, ...context]) await server.store(object);
  await server.settle();
  for (const object of objects) {
    const theirs = await server.verdictOn(object);
    const ours = ourVerdict(object, [...namespaces, ...context], { options: { admission: true } });
    const outcome =
      theirs.verdict === "invalid"
        ? "refused before any policy"
        : ours.verdict === "skip"
          ? "skipped"
          : ours.verdict === theirs.verdict
            ? `both ${ours.verdict}`
            : "different";
    count(outcome);
    const why = [theirs.message, ...ours.skipped, ...ours.findings.map(({ message }) => message)].join(" | ");
    if (!outcome.startsWith("both")) console.log(`${outcome}: ${name}, ${object.kind} ${object.metadata.name}: ${why}`);
  }
}

try {
  for (const suite of existsSync(join(folder, "controls")) ? kubescapeSuites() : kyvernoSuites()) {
    await compare(suite).catch((error) => {
      count("policies that the server refuses");
      console.log(`left out: ${suite.name}: ${error.message.split("\n")[0]}`);
    });
    for (const object of suite.context.slice(-3)) await server.remove(object);
  }
} finally {
  await cluster.stop();
}
console.log(counts);
