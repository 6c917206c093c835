import { checkSets } from "../check/check.ts";
import { gatherInput } from "../check/gather-input.ts";
import type { Results } from "../check/results.ts";
import { type Arguments, type Command, Exit, FORMAT_FLAG } from "../cli/command.ts";
import { INPUT_FLAGS } from "../cli/input-flags.ts";
import { findConfig, loadConfig } from "../config/config.ts";
import { configurePolicies, DEFAULT_POLICY } from "../config/policies.ts";
import type { Settings } from "../config/settings.ts";
import { requireSchemas } from "../crd/required.ts";
import { definitionSources } from "../crd/sources.ts";
import { UserError } from "../errors.ts";
import { suggestion } from "../nearest.ts";
import { jsonReport } from "../report/json.ts";
import { writeAll } from "../report/output.ts";
import { Progress } from "../report/progress.ts";
import { coloursFor } from "../report/terminal.ts";
import { textErrors, textFindings, textSummary } from "../report/text.ts";
import { Checker } from "../runtime/checker.ts";
import { Checkouts } from "../runtime/checkouts.ts";
import { PolicyModule } from "../runtime/module.ts";

const LEVELS = ["privileged", "baseline", "restricted"];

function podSecurityOf(typed: string): Settings {
  const [level = "", ...rest] = typed.split(":");
  const version = rest.length > 0 ? rest.join(":").replace(/^(?=\d)/, "v") : "latest";
  if (!LEVELS.includes(level)) {
    throw new UserError(`--pod-security takes ${LEVELS.join(", ")}, not "${level}"${suggestion(level, LEVELS)}`);
  }
  if (!/^(latest|v1\.(0|[1-9]\d*))$/.test(version)) {
    throw new UserError(`--pod-security takes a version such as ${level}:v1.34, not "${rest.join(":")}"`);
  }
  return { level, version };
}

function settingsFromFlags(given: Arguments): Settings {
  const [failOn, podSecurity] = [given.get("fail-on"), given.get("pod-security")];
  const kubernetesVersion = given.get("kubernetes-version");
  return {
    ...(failOn && { failOn }),
    ...(podSecurity && { podSecurity: podSecurityOf(podSecurity) }),
    ...(kubernetesVersion !== undefined && { kubernetesVersion }),
  };
}

async function printText(results: Results, listsInfo: boolean, listsSkipped: boolean): Promise<void> {
  const options = { colours: coloursFor(process.stdout), listsInfo, listsSkipped };
  await writeAll(process.stdout, textFindings(results, options));
  if (results.errors.length > 0) await writeAll(process.stderr, textErrors(results, coloursFor(process.stderr)));
  await writeAll(process.stdout, [textSummary(results, options)]);
}

async function run(given: Arguments): Promise<number> {
  const paths = given.positionals.length > 0 ? given.positionals : ["."];
  const names = given.has("policy") ? [...new Set(given.all("policy"))] : [DEFAULT_POLICY];
  const checkouts = new Checkouts();
  const checkers = names.map((name) => new Checker(PolicyModule.load(name), checkouts.hostCall));
  const config = await loadConfig(given.get("config") ?? findConfig(paths), checkers[0] as Checker);
  checkouts.add(config.repositories);
  const overrides = settingsFromFlags(given);
  const select = given.list("select");
  if (given.has("require-schemas")) requireSchemas(config.settings, select);
  const policies = await configurePolicies(checkers, config, {
    select,
    ignore: given.list("ignore"),
    admission: given.has("admission"),
    overrides,
  });

  const isText = given.get("format") !== "json";
  const listsInfo =
    given.has("verbose") || given.has("select") || (overrides.failOn ?? config.settings.failOn) === "info";
  const progress = new Progress(process.stderr);
  const definitions = await definitionSources([...config.crds, ...given.all("crd")], paths);
  const gathered = await gatherInput(paths, given, config, (checkers[0] as Checker).module);
  const wantsExcerpt = (severity: string): boolean => isText && (listsInfo || severity !== "info");
  const results = await checkSets(policies, gathered.sets, { wantsExcerpt, progress, definitions }).finally(() =>
    progress.clear(),
  );

  results.errors = results.errors.concat(gathered.errors);
  results.skipped = results.skipped.concat(gathered.skipped);
  results.files += gathered.files;
  if (results.objects === 0 && results.errors.length === 0 && !gathered.mayBeEmpty) {
    results.errors.push({ file: paths.join(" ").replace(/^-$/, "<stdin>"), message: "found no Kubernetes object" });
  }
  results.sort();
  if (isText) await printText(results, listsInfo, given.has("verbose"));
  else await writeAll(process.stdout, jsonReport(results));
  return results.errors.length > 0 ? Exit.trouble : results.hasFailed ? Exit.failed : Exit.passed;
}

export const check: Command = {
  name: "check",
  operands: "[PATH…]",
  summary: "Check files, folders, globs, charts, kustomizations, or - for standard input",
  flags: {
    format: FORMAT_FLAG,
    select: { value: "A,B", description: "Run only these: rule names, aliases, categories or all" },
    ignore: { value: "A,B", description: "Do not run these" },
    "fail-on": {
      choices: ["error", "warning", "info", "never"],
      description: "The lowest severity that fails (default: error)",
    },
    "pod-security": {
      value: "LEVEL[:vX.Y]",
      description: "Make that level's rules errors, and turn the other Pod Security rules off",
    },
    "kubernetes-version": { value: "X.Y", description: "The target cluster (default: the newest known)" },
    admission: { description: "Judge as the cluster will: each object alone, by the rules that run at admission" },
    crd: { value: "PATH|URL", repeatable: true, description: "CRDs to check custom resources against" },
    "require-schemas": { description: "Fail on kinds that have no schema" },
    policy: { value: "NAME|FILE", repeatable: true, description: "A module to run instead of all" },
    ...INPUT_FLAGS,
    verbose: { short: "v", description: "List info findings and skipped files, which are otherwise counted" },
  },
  run,
};
