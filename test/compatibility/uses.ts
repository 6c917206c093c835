/** The ways in which a user runs test/fixtures/project-1. Run as a script, it records what an installation gives. */
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { parseAllDocuments } from "yaml";
import { packageRoot } from "../../host/installation.ts";
import { createRequest } from "../../host/pack/tester/admission.ts";
import { choosing, foreignPolicy, mentions, replying } from "../support/foreign-policy.ts";

const FIXTURES = join(packageRoot, "test/fixtures");
const PICKY = foreignPolicy({
  validate: (text) =>
    choosing(mentions('"bad'), replying(text, { accepted: false, message: "no" }), replying(text, { accepted: true })),
});

/** A release may reword its own rules, so only the messages of the user's modules are kept. */
function essenceOf({ findings, errors, notices, summary }) {
  const lines = findings.map(({ file, line, column, severity, rule, object, path, message, fix }) => {
    const said = ["flock-too-large", "pond-missing", "fussy"].includes(rule) ? ` ${message}` : "";
    return `${file}:${line}:${column} ${severity} ${rule} ${object.name} ${path}${said}${fix ? " (fixable)" : ""}`;
  });
  return { findings: lines, errors, notices: notices.length, objects: summary.objects };
}

function projectFor(installation: string, cwd: string) {
  const run = (args: string[], input?: string) =>
    spawnSync(process.execPath, [join(installation, "dist/wardpack.cjs"), ...args], { cwd, input, encoding: "utf8" });
  const check = (...args: string[]) => {
    const { status, stdout, stderr } = run(["check", "--format=json", ...args]);
    if (stdout === "") throw new Error(stderr);
    const report = JSON.parse(stdout);
    // The project has an Application with a wrong path, which now makes the status 2, as the changelog says.
    const errors = report.errors.filter(
      ({ message }) => !message.startsWith("Application argocd/shop was not rendered"),
    );
    const isOwedToIt = status === 2 && errors.length === 0;
    return { status: isOwedToIt ? Number(report.summary.error > 0) : status, ...essenceOf({ ...report, errors }) };
  };
  const read = (file: string) => readFileSync(join(cwd, file), "utf8");
  return { installation, cwd, run, check, read };
}

const USES: Record<string, (project: ReturnType<typeof projectFor>) => unknown> = {
  check: ({ check }) => check("deploy", "--strict-ignores"),
  "check without the baseline": ({ check }) => check("deploy/known.yaml", "--no-baseline"),
  "check with the user's module alone": ({ check }) => check("deploy", "--policy=./farm.wasm", "--no-baseline"),
  "check --select": ({ check }) => check("deploy", "--select=farm,kubewarden", "--ignore=pond-missing"),
  "check --admission": ({ check }) => check("deploy", "--admission"),
  "check --within": ({ check }) => check("deploy/pods.yaml", "--within=deploy"),
  "check --fix": ({ check, read }) => ({ ...check("deploy", "--fix"), fixed: read("deploy/geese.yaml") }),
  "check --prune-baseline": ({ check, read, cwd }) => {
    writeFileSync(join(cwd, "deploy/known.yaml"), read("deploy/known.yaml").replace("  hostPID: true\n", ""));
    check("deploy", "--within=deploy", "--prune-baseline");
    const [, ...entries] = read("known.jsonl").trim().split("\n");
    return entries.map((line) => JSON.parse(line)).map(({ file, object, rule, at }) => ({ file, object, rule, at }));
  },
  "check of broken JSON with the user's module": ({ run }) => {
    const { status, stdout } = run(["check", "--format=json", "--policy=./farm.wasm", "-"], '{"kind": "Pod" "a": 1}');
    return { status, errors: JSON.parse(stdout).errors };
  },
  run: ({ run, read }) =>
    ["deploy/geese.yaml", "deploy/legacy/old.yaml"].map((file) => {
      const object = parseAllDocuments(read(file))[0].toJSON();
      const request = JSON.stringify({ ...createRequest(object), uid: "1" });
      const { status, stdout } = run(["run", "./farm.wasm", "--request=-"], request);
      return { status, response: JSON.parse(stdout) };
    }),
  scaffold: ({ run }) => {
    const { status, stdout } = run(["scaffold", "--policy=./farm.wasm", "--registry=a.example/b", "--mode=protect"]);
    const resources = parseAllDocuments(stdout).map((document) => document.toJSON());
    return {
      status,
      policies: resources.flatMap(({ metadata, spec }) => {
        const { module, mode, mutating, rules, settings } = spec ?? {};
        // Later releases add a policy that only warns, and judge a pod's resize. All else must stay.
        if (!module || metadata.name.endsWith("-advisory")) return [];
        for (const rule of rules) rule.resources = rule.resources.filter((name: string) => name !== "pods/resize");
        return { name: metadata.name, module, mode, mutating, rules, settings };
      }),
    };
  },
  "the library": async ({ installation, cwd, read }) => {
    const { loadPack } = createRequire(import.meta.url)(join(installation, "dist/library.cjs"));
    const pack = await loadPack({ config: join(cwd, "wardpack.yaml") });
    const report = await pack.check(
      ["deploy/geese.yaml", "deploy/web.yaml"].map((file) => ({ file, text: read(file) })),
    );
    return { passed: report.passed, ...essenceOf(report) };
  },
};

export const USE_NAMES = Object.keys(USES);

/** Each use gets a copy of the project, since some change it. */
export async function resultOf(use: string, installation: string) {
  const cwd = mkdtempSync(join(tmpdir(), "wardpack-project-"));
  try {
    cpSync(join(FIXTURES, "project-1/project"), cwd, { recursive: true });
    writeFileSync(join(cwd, "farm.wasm"), gunzipSync(readFileSync(join(FIXTURES, "format-1/farm.wasm.gz"))));
    writeFileSync(join(cwd, "picky.wasm"), PICKY);
    return await USES[use](projectFor(installation, cwd));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

if (process.argv[1]?.endsWith("uses.ts")) {
  const results = {};
  for (const use of USE_NAMES) results[use] = await resultOf(use, resolve(process.argv[2]));
  console.log(JSON.stringify(results, null, 2));
}
