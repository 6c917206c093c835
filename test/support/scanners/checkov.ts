/**
 * Reads a checkout of bridgecrewio/checkov. The tests of its graph checks name the objects that fail. Most of the
 * others only count them, so the program has to give those verdicts.
 */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { parse, stringify } from "yaml";
import { listAt, textAt, valueAt } from "../../../host/util/values.ts";
import { objectsIn, type TestSet, textOf, type Verdict } from "./test-set.ts";

const CONTROL_PLANE = "{ApiServer,ControllerManager,Etcd,KubeController,Kubelet,Kublet,Peer,RotateKubelet,Scheduler}";

interface Result {
  check_id: string;
  file_path: string;
  check_result: { result: "PASSED" | "FAILED" };
}

const nameOf = (object: object) => valueAt(object, "metadata.name");

/** A binding's case is its folder. A workload's case is itself, with whatever else in its folder holds no pods. */
function graphTests(checkout: string, check: string, folder: string): Verdict[] {
  const inputs = globSync("**/*.yaml", { cwd: join(checkout, folder), ignore: "expected.yaml" })
    .sort()
    .flatMap((file) => objectsIn(textOf(join(checkout, folder, file))).map((object) => ({ file, object })));
  const expected = parse(textOf(join(checkout, folder, "expected.yaml")));
  return ["pass", "fail"].flatMap((group) =>
    listAt(expected, group).map((id) => {
      const [kind, , name] = String(id).split(".");
      const subject = inputs.find(
        ({ object }) => nameOf(object) === name && (kind === "Pod" || textAt(object, "kind") === kind),
      );
      if (!subject) throw new Error(`${folder} has no ${id}`);
      const objects = inputs
        .filter(({ file }) => dirname(file) === dirname(subject.file))
        .map(({ object }) => object)
        .filter((object) => object === subject.object || textAt(object, "kind") !== textAt(subject.object, "kind"));
      return { check, source: `${folder}:${id}`, objects, flagged: group === "fail" };
    }),
  );
}

/** Each object gets a file of its own, since names repeat. The file's name is the object's index. */
function runCheckov(objects: object[], checks: string[]): Result[] {
  const folder = mkdtempSync(join(tmpdir(), "wardpack-"));
  try {
    for (const [index, object] of objects.entries())
      writeFileSync(join(folder, `${index}.yaml`), stringify(object, { aliasDuplicateObjects: false }));
    const scope = ["--directory", ".", "--framework", "kubernetes", "--check", checks.join(",")];
    const report = ["--output", "json", "--compact", "--soft-fail"];
    // Checkov gets no key and no settings of the user's, and neither downloads, uploads nor looks for updates.
    const offline = ["--skip-download", "--skip-results-upload"];
    const env = { PATH: process.env.PATH, HOME: folder, CKV_SKIP_PACKAGE_UPDATE_CHECK: "true" };
    const options = { cwd: folder, env, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
    const { results } = JSON.parse(execFileSync("checkov", [...scope, ...report, ...offline], options));
    return [...results.passed_checks, ...results.failed_checks];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function programVerdicts(checkout: string, checks: string[]): Verdict[] {
  const files = globSync("tests/kubernetes/checks/example_*/**/*.{yaml,yml,json}", {
    cwd: checkout,
    ignore: `**/example_${CONTROL_PLANE}*/**`,
  });
  const inputs = files
    .sort()
    .flatMap((file) => objectsIn(textOf(join(checkout, file))).map((object) => ({ file, object })));
  const objects = inputs.map(({ object }) => object);
  return runCheckov(objects, checks).map(({ check_id: check, file_path, check_result: { result } }) => {
    const input = inputs[Number(basename(file_path, ".yaml"))];
    if (!input) throw new Error(`Checkov reports on ${file_path}, which it was not given`);
    return {
      check,
      source: `${input.file}:${nameOf(input.object)}`,
      objects: [input.object],
      flagged: result === "FAILED",
    };
  });
}

export function checkovTests(checkout: string): TestSet {
  const sources = (pattern: string) =>
    globSync(`checkov/kubernetes/checks/${pattern}`, { cwd: checkout, absolute: true });
  const inPython = sources("resource/k8s/*.py").flatMap(
    (file) => /\bid = "(CKV_K8S_\d+)"/.exec(textOf(file))?.[1] ?? [],
  );
  const inGraph = sources("graph_checks/*.yaml").map((file) => ({
    check: /\bCKV2_K8S_\d+/.exec(textOf(file))?.[0] ?? file,
    folder: `tests/kubernetes/graph/checks/resources/${basename(file, ".yaml")}`,
  }));
  return {
    checks: [...inPython, ...inGraph.map(({ check }) => check)],
    verdicts: [
      ...programVerdicts(checkout, inPython),
      ...inGraph.flatMap(({ check, folder }) => graphTests(checkout, check, folder)),
    ],
  };
}
