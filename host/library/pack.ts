/** The `Pack` of both exports: the steps of the command's `check`, on input that is already in memory. */
import { checkSets } from "../check/check.ts";
import type { ConfiguredPolicy } from "../check/check-set.ts";
import { Coverage } from "../check/coverage.ts";
import { defineAll } from "../check/crd/define.ts";
import type { DefinitionSource } from "../check/crd/sources.ts";
import { markDenied } from "../check/denials.ts";
import { hideIgnored } from "../check/ignores/hide.ts";
import { Results } from "../check/results.ts";
import type { Setup } from "../check/setup.ts";
import type { Config } from "../config/config.ts";
import { configurePolicies, DEFAULT_POLICY, rulesKnownWith } from "../config/policies.ts";
import { UserError } from "../errors.ts";
import type { Input } from "../input/inputs.ts";
import type { ReportContext } from "../report/formats.ts";
import { jsonReport } from "../report/json.ts";
import { ruleJson, rulesOf } from "../runtime/catalogue.ts";
import type { Checker } from "../runtime/checker.ts";
import type { CommonOptions, Pack, Report, Rule, Source } from "./api.ts";
import { objectInputs, sourceInput, textInputs } from "./inputs.ts";

/** What Node and a browser each get in their own way. */
export interface Parts {
  /** A new instance of each module. */
  instantiate(): Promise<Checker[]>;
  /** Throws if a module refuses settings that are for it alone. */
  requireValid?(policies: ConfiguredPolicy[]): Promise<void>;
  /** Of a module of the pack. */
  reader: Checker;
  config: Config;
  definitions: DefinitionSource[];
  applyBaseline?(results: Results): void;
}

export function definitionsIn(source: Source): DefinitionSource {
  return { label: source.file, inputs: [sourceInput(source)], errors: [] };
}

function reportOf(results: Results): Report {
  results.sort();
  const json = [...jsonReport(results, { wantsStatistics: false } as ReportContext)].join("");
  return { passed: !results.hasFailed && results.errors.length === 0, ...JSON.parse(json) };
}

async function resultsOf(inputs: Input[], setup: Setup, parts: Parts): Promise<Results> {
  const { definitions, applyBaseline } = parts;
  // New instances give a large input's memory back, and leave nothing of a crash behind.
  const checkers = await parts.instantiate();
  const policies = setup.policies.map((policy, index) => ({ ...policy, checker: checkers[index] as Checker }));
  const sets = [inputs];
  const wants = { wantsExcerpt: () => false, wantsStablePaths: applyBaseline !== undefined, definitions };
  const results = await checkSets(policies, sets, wants);
  if (results.objects === 0 && results.errors.length === 0)
    results.errors.push({ file: nameOf(inputs), message: "found no Kubernetes object" });
  await hideIgnored(results, sets, setup, new Coverage([], { found: [], sets, errors: [] }, results));
  results.sort();
  applyBaseline?.(results);
  if (!setup.isAdmission) await markDenied(results, policies);
  return results;
}

function nameOf([first, ...others]: Input[]): string {
  return first && others.length === 0 ? first.file : "<input>";
}

/** A module that crashes has not read the input. */
function crashed(inputs: Input[], error: unknown): Results {
  if (!(error instanceof UserError)) throw error;
  const results = new Results();
  results.errors.push({ file: nameOf(inputs), message: error.message });
  return results;
}

async function requireDefinitions({ reader, definitions }: Parts): Promise<void> {
  if (definitions.length === 0) return;
  reader.begin("{}", "{}");
  const lines = (await defineAll(reader, definitions)).map(
    ({ file, line, column, message }) => `${[file, line, column].filter(Boolean).join(":")}: ${message}`,
  );
  if (lines.length > 0) throw new UserError(lines.join("\n"));
}

export async function packOf(parts: Parts, options: CommonOptions): Promise<Pack> {
  const { reader, config } = parts;
  const { select = [], ignore = [], admission = false } = options;
  const choices = { select: [...select], ignore: [...ignore], admission, overrides: {} };
  const checkers = await parts.instantiate();
  const policies = await configurePolicies(checkers, config, choices);
  await parts.requireValid?.(policies);
  await requireDefinitions(parts);
  const hasAll = checkers.some(({ module }) => module.label === DEFAULT_POLICY);
  const setup: Setup = {
    config,
    policies,
    reader: reader.module,
    settings: config.settings,
    isAdmission: admission,
    isNarrowed: admission || select.length + ignore.length > 0 || !hasAll,
    knownRules: rulesKnownWith(checkers, config),
  };

  // Runs take turns. They share one thread anyway, and an engine has room for only so many instances at once.
  let lastTurn: Promise<unknown> = Promise.resolve();
  const inTurn = (inputs: Input[]): Promise<Report> => {
    const turn = lastTurn.then(() => resultsOf(inputs, setup, parts)).catch((error) => crashed(inputs, error));
    const release = (): void => {};
    lastTurn = turn.then(release, release);
    return turn.then(reportOf);
  };
  return {
    rules: rulesOf(checkers.map(({ module }) => module)).map(ruleJson) as Rule[],
    check: async (manifests) => inTurn(textInputs(manifests)),
    checkObjects: async (objects) => inTurn(objectInputs(objects)),
  };
}
