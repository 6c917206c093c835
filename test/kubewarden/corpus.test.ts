/** The product's promise, on real manifests: `check --admission` and a cluster give each object the same verdict. */

import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { kindsNamed } from "../../host/model/kinds.ts";
import { COVERAGE_SECTION } from "../../host/model/rule-coverage.ts";
import type { Coverage } from "../../host/pipeline/coverage.ts";
import { PolicyModule } from "../../host/runtime/module.ts";
import { checkJson, folderWith } from "../support/cli.ts";
import { ensure } from "../support/controller.ts";
import { type Deployment, missingDeployment, startDeployment } from "../support/deployment.ts";
import { type Manifest, manifest, namespace } from "../support/manifests.ts";
import { everyRuleAs } from "../support/modules.ts";
import { missingShared } from "../support/shared.ts";
import { describeUnless } from "../support/skip.ts";
import { corpusFiles } from "../support/yaml-corpus.ts";
import { REFUSED, valuesOf } from "../support/yaml-readers.ts";

const STRICT = `
  failOn: warning
  podSecurity: {level: restricted}
  exemptions: [{rules: [pod-security], namespaces: [monitoring], names: [node-exporter]}]`;

interface Served {
  name: string;
  kind: string;
  namespaced: boolean;
}

const { kinds: coveredKinds, rules: coveredRules } = PolicyModule.load("all").section(COVERAGE_SECTION) as Coverage;
let site: Deployment;
let taken: { object: Manifest; path: string }[];

/** Finds a rule whose verdict changes with the API server's defaults. Rules for any kind see more kinds on files. */
function withEveryRuleDenying() {
  const { rules } = everyRuleAs("error");
  const severities = Object.entries(coveredRules).map(([name, { openEnded }]) => [
    name,
    openEnded?.includes("any") ? "off" : rules[name],
  ]);
  return JSON.stringify({ rules: Object.fromEntries(severities) });
}

function objectsOf(folder: "manifests" | "crds"): Manifest[] {
  const documents = corpusFiles(folder).flatMap((bytes) => {
    const values = valuesOf(bytes.toString());
    return values === REFUSED ? [] : (values as Manifest[]);
  });
  const objects = documents.flatMap((document) => (Array.isArray(document.items) ? document.items : [document]));
  return objects.filter((object) => typeof object.apiVersion === "string" && object.kind && object.metadata);
}

/** The cluster leaves kube-system alone on purpose, so its objects are tried in another namespace. */
function outsideKubeSystem(object: Manifest): Manifest {
  return object.metadata.namespace === "kube-system"
    ? { ...object, metadata: { ...object.metadata, namespace: "system" } }
    : object;
}

/** For the kinds that have rules but no CRD in the corpus. They take any content, in every version that is written. */
function standInDefinitions(objects: Manifest[], real: Manifest[]) {
  return coveredKinds.flatMap(({ group, version, kind, plural, operator, isClusterWide }) => {
    const written = objects.filter((object) => object.kind === kind && object.apiVersion.startsWith(`${group}/`));
    const name = `${plural}.${group}`;
    if (!operator || written.length === 0 || real.some(({ metadata }) => metadata.name === name)) return [];
    const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
    const versions = [...new Set([version, ...written.map(({ apiVersion }) => apiVersion.split("/")[1])])];
    return manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", name, {
      metadata: { annotations: { "api-approved.kubernetes.io": "unapproved, a stand-in" } },
      spec: {
        group,
        scope: isClusterWide ? "Cluster" : "Namespaced",
        names: { kind, plural },
        versions: versions.map((each) => ({ name: each, served: true, storage: each === version, schema })),
      },
    });
  });
}

async function pathOf({ apiVersion, kind, metadata }: Manifest) {
  if (!/^[\w./-]+$/.test(apiVersion)) return undefined;
  const root = apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`;
  const { body } = await site.cluster.request<{ resources?: Served[] }>("GET", root);
  const served = body.resources?.find((resource) => resource.kind === kind && !resource.name.includes("/"));
  const scope = served?.namespaced ? `/namespaces/${encodeURIComponent(metadata.namespace ?? "default")}` : "";
  return served && `${root}${scope}/${served.name}?dryRun=All&fieldValidation=Strict`;
}

/** Admission comes before the conflict with an object that exists, so 409 is a yes. */
async function send({ object, path }: (typeof taken)[number]) {
  const { status, body } = await site.cluster.request<{ message: string }>("POST", path, object);
  return { isAdmitted: status === 201 || status === 409, message: body.message };
}

/** Names every operator, and adds the custom kinds that no rule names, since they may hold pod specs. */
function flagsToJudgeAll() {
  const operators = new Set(coveredKinds.flatMap(({ operator }) => operator ?? []));
  const words = new Set(taken.map(({ object }) => `${object.apiVersion}/${object.kind}`));
  const added = [...words].filter((word) =>
    kindsNamed(word).some(
      ({ group, kind }) =>
        /\.(?!k8s\.io$)\w+\.\w+$/.test(group) &&
        !coveredKinds.some((known) => known.group === group && known.kind === kind),
    ),
  );
  return [`--operator=${[...operators]}`, ...added.map((word) => `--kind=${word}`)];
}

/** For each object, the rules that fail it. */
function failuresInCheck(config: string, failing: string[]) {
  const lines = taken.map(({ object }) => `${JSON.stringify(object)}\n`);
  const cwd = folderWith({ "wardpack.yaml": config, "objects.json": lines.join("") });
  const { findings, errors, summary } = checkJson(["--admission", "--no-render", "objects.json"], { cwd });
  expect({ errors, objects: summary.objects }).toEqual({ errors: [], objects: taken.length });
  const failures = taken.map(() => new Set<string>());
  for (const { line, rule, severity } of findings) if (failing.includes(severity)) failures[line - 1].add(rule);
  return failures.map((rules) => [...rules].sort());
}

function rulesIn(denial: string) {
  const rules = denial.match(/(?<=denied the request: |^- )[a-z][a-z0-9-]+(?=: )/gm) ?? [denial];
  return [...new Set(rules)].sort();
}

describeUnless([missingDeployment, missingShared], "every object of the corpus that the API server takes", () => {
  beforeAll(async () => {
    site = await startDeployment();
    const objects = objectsOf("manifests").map(outsideKubeSystem);
    const definitions = objectsOf("crds");
    await site.define([...definitions, ...standInDefinitions(objects, definitions)]);
    for (const name of new Set(objects.map(({ metadata }) => metadata.namespace))) {
      if (/^[a-z][a-z0-9-]*$/.test(name ?? "")) await ensure(site.cluster, "/api/v1/namespaces", namespace(name));
    }
    taken = [];
    for (const object of objects) {
      const path = await pathOf(object);
      if (path && (await send({ object, path })).isAdmitted) taken.push({ object, path });
    }
    console.log(`the API server takes ${taken.length} of ${objects.length} objects`);
  }, 600_000);
  afterAll(() => site?.stop());

  it.each([
    ["default settings", "{}", ["error"]],
    ["strict settings", STRICT, ["error", "warning"]],
    ["every rule denying", withEveryRuleDenying(), ["error"]],
  ])(
    "is denied by the same rules in check --admission and in the cluster, with %s",
    { timeout: 600_000 },
    async (title, config, failing) => {
      const expected = failuresInCheck(config, failing);
      onTestFinished((await site.enforce(["--mode=protect", ...flagsToJudgeAll()], config)).stop);
      const differing = [];
      for (const [index, each] of taken.entries()) {
        const { isAdmitted, message } = await send(each);
        const inCluster = isAdmitted ? [] : rulesIn(message);
        if (inCluster.join() === expected[index].join()) continue;
        differing.push({
          object: `${each.object.kind} ${each.object.metadata.name}`,
          inCheck: expected[index],
          inCluster,
        });
      }
      const denied = expected.filter((rules) => rules.length > 0).length;
      console.log(`${title}: ${taken.length - differing.length} of ${taken.length} agree; check fails ${denied}`);
      expect(differing).toEqual([]);
      expect(Math.min(denied, taken.length - denied)).toBeGreaterThan(0);
    },
  );
});
