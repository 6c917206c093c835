/** Says for each selected control whether it passed, failed or cannot be told. */

import type { Control, ControlResult } from "../model/frameworks.ts";
import type { Finding, Results } from "../model/results.ts";
import type { Settings } from "../util/values.ts";
import { joinWithAnd } from "../util/words.ts";
import type { ConfigRun, Setup } from "./setup.ts";

/** Judges the input of a run again, with other settings. */
export type Rerun = (run: ConfigRun, setup: Setup) => Promise<Results>;

/** These are the findings of one configuration under ever fewer excuses. Each list includes the hidden ones. */
interface Trial {
  asConfigured: Finding[];
  withoutExemptions: Finding[];
  atWorst: Finding[];
}

function everyFinding({ findings, hidden }: Results): Finding[] {
  return [...findings, ...hidden];
}

function countFor({ rules, field }: Control, findings: Finding[]): number {
  return findings.filter(({ rule, path }) => rules.includes(rule) && (!field || path.endsWith(`/${field}`))).length;
}

/** Gives a setup in which only the controls' rules run, and with these settings in place of the user's. */
function variantOf(setup: Setup, changes: Settings, assumesWorst: boolean): Setup {
  const policies = setup.policies.flatMap((policy) => {
    const options = JSON.parse(policy.options);
    if (!options.controls) return [];
    const { rules } = options.controls;
    return {
      ...policy,
      settings: JSON.stringify({ ...JSON.parse(policy.settings), ...changes }),
      options: JSON.stringify({ ...options, select: rules, controls: { rules, assumesWorst } }),
    };
  });
  return { ...setup, policies, settings: { ...setup.settings, ...changes } };
}

/** A module drops what is exempt or cannot be proved without a word, so only running it again shows that. */
async function trialOf(run: ConfigRun, rerun: Rerun): Promise<Trial> {
  const asConfigured = everyFinding(run.results);
  const findingsWith = async (changes: Settings, assumesWorst: boolean): Promise<Finding[]> => {
    const setup = variantOf(run.setup, { exemptions: undefined, ...changes }, assumesWorst);
    return setup.policies.length > 0 ? everyFinding(await rerun(run, setup)) : asConfigured;
  };
  return {
    asConfigured,
    withoutExemptions: run.setup.settings.exemptions ? await findingsWith({}, false) : asConfigured,
    atWorst: await findingsWith({ elsewhere: undefined }, true),
  };
}

/** `blindSpotOf` says what a control's rules did not see, if anything. */
export async function judgeControls(
  controls: Control[],
  runs: ConfigRun[],
  results: Results,
  rerun: Rerun,
  blindSpotOf: (control: Control) => string | undefined,
): Promise<ControlResult[]> {
  const trials: Trial[] = [];
  for (const run of runs) trials.push(await trialOf(run, rerun));
  const gained = (control: Control, before: keyof Trial, after: keyof Trial): number =>
    trials.reduce(
      (sum, trial) => sum + Math.max(0, countFor(control, trial[after]) - countFor(control, trial[before])),
      0,
    );

  const doubtAbout = (control: Control): string | undefined => {
    const { rules, misses } = control;
    if (rules.length === 0) return "manifests cannot show it";
    const off = rules.filter((rule) => runs.some((run) => !run.results.rules.has(rule)));
    if (off.length > 0) return `${joinWithAnd(off)} did not run`;
    const blindSpot = blindSpotOf(control);
    if (blindSpot) return blindSpot;
    if (gained(control, "withoutExemptions", "atWorst") > 0)
      return "it depends on what an operator fills in, or on objects that are elsewhere";
    return misses && `no rule sees ${misses}`;
  };

  return controls.map((control) => {
    const { framework, id, rules, isLaxer } = control;
    const findings = countFor(control, results.findings);
    const hidden = countFor(control, results.hidden);
    const exempt = gained(control, "asConfigured", "withoutExemptions");
    const isBroken = findings + hidden + exempt > 0;
    const reason = isBroken ? (isLaxer ? "its rules ask for more than it does" : undefined) : doubtAbout(control);
    const status = reason ? "unknown" : isBroken ? "failed" : "passed";
    return { framework, id, status, rules, findings, hidden, exempt, reason };
  });
}
