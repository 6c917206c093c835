/** Says what the rules of a control did not see, so that their silence is not taken for a pass. */

import { DEFAULT_POLICY } from "../model/catalogue.ts";
import type { Reader } from "../model/checker.ts";
import type { Control } from "../model/frameworks.ts";
import { isAskedAbout } from "../model/input.ts";
import { BUILT_IN, isNamespaced, kindName, WORKLOAD_KINDS, WORKLOADS } from "../model/kinds.ts";
import type { ObjectName } from "../model/records.ts";
import { Results } from "../model/results.ts";
import { COVERAGE_SECTION, type ModuleCoverage } from "../model/rule-coverage.ts";
import { groupOf, qualifiedKind } from "../util/api-version.ts";
import type { Collected } from "./collect.ts";
import type { Coverage } from "./coverage.ts";
import { objectsIn } from "./objects.ts";
import type { Target } from "./options.ts";

interface Census {
  judged: ObjectName[];
  /** These include the objects that are only context. */
  all: ObjectName[];
}

type Doubt = (census: Census) => string | undefined;

const NAMESPACED_KINDS = new Set([...BUILT_IN, ...WORKLOADS].filter(isNamespaced).map(kindName));

const unsetNamespace: Doubt = ({ judged }) => {
  const object = judged.find((each) => each.namespace === "" && NAMESPACED_KINDS.has(qualifiedKind(each)));
  return object && `the namespace of ${object.kind} ${object.name} is not known`;
};

const absentNamespace: Doubt = ({ judged }) => {
  const present = new Set(judged.filter((each) => qualifiedKind(each) === "Namespace").map(({ name }) => name));
  const object = judged.find((each) => WORKLOAD_KINDS.has(qualifiedKind(each)) && !present.has(each.namespace));
  return object && `the Namespace ${object.namespace} is not in the input`;
};

const foreignPolicy: Doubt = ({ all }) => {
  const object = all.find(
    (each) => each.kind.endsWith("NetworkPolicy") && groupOf(each.apiVersion) !== "networking.k8s.io",
  );
  return object && `no rule reads a ${object.kind} of ${groupOf(object.apiVersion)}`;
};

/** These rules stay silent in such inputs, since unknown is never a finding. */
const DOUBTS: Record<string, Doubt[]> = {
  "default-namespace": [unsetNamespace],
  "network-policy-missing": [unsetNamespace, absentNamespace, foreignPolicy],
  "pod-not-isolated": [foreignPolicy],
};

async function censusOf({ sets }: Collected, reader: Reader): Promise<Census> {
  const census: Census = { judged: [], all: [] };
  for (const input of sets.flat()) {
    for (const { apiVersion, kind, namespace, name } of await objectsIn(reader, input, new Results())) {
      const object = { apiVersion, kind, namespace, name };
      census.all.push(object);
      if (isAskedAbout(input)) census.judged.push(object);
    }
  }
  return census;
}

export interface Sight {
  target: Target;
  collected: Collected;
  results: Results;
  coverage: Coverage;
  isAdmission: boolean;
}

/** What is missing here may hold anything, and so counts for every control. */
function gapInInput({ target, collected, results, coverage }: Sight): string | undefined {
  if (coverage.hasErrors) return "not all the input could be read";
  if (results.unrendered.length > 0 || coverage.filesLackingFindings.length > 0)
    return "not all the input was rendered";
  const inputs = collected.sets.flat();
  const excuses = new Set(inputs.map(({ templateExcuse }) => templateExcuse));
  if (results.skipped.some(({ reason }) => excuses.has(reason))) return "a template was skipped";
  // A renderer skips at a line where it went on without values or clusters.
  if (
    collected.skipped.some(({ line }) => line !== undefined) ||
    inputs.some(({ delivery }) => delivery?.awaitsVariables)
  )
    return "something was rendered without all that it needs";
  return "inputs" in target && target.live?.isPartial ? "the audit leaves out some objects" : undefined;
}

export async function blindSpotsOf(sight: Sight, reader: Reader): Promise<(control: Control) => string | undefined> {
  const gap = gapInInput(sight);
  if (gap) return () => gap;
  const { target, collected, results, isAdmission } = sight;
  const census = await censusOf(collected, reader);
  const present = new Set(census.judged.map(qualifiedKind));
  const module = results.modules.find(({ label }) => label === DEFAULT_POLICY);
  const covered = module?.section(COVERAGE_SECTION) as ModuleCoverage | undefined;
  const live = "inputs" in target ? target.live : undefined;

  return ({ rules }) => {
    // A rule for files only is not listed, and the one that controls have judges any kind.
    const listed = rules.flatMap((rule) => covered?.rules[rule] ?? []);
    const kinds = listed
      .flatMap(({ judges }) => covered?.kindLists[judges] ?? [])
      .flatMap((at) => covered?.kinds[at] ?? []);
    const outside = kinds.find((kind) => !isNamespaced(kind) && !WORKLOAD_KINDS.has(kindName(kind)));
    if (live?.namespace !== undefined && outside) return `an audit of one namespace judges no ${outside.kind}`;
    if (rules.includes("default-namespace") && live?.hasObject({ kind: "Secret", namespace: "default" }) === false)
      return "the audit did not read the Secrets of the namespace default";
    if (isAdmission && listed.some(({ fromOthers }) => fromOthers)) return "admission judges each object alone";
    if (kinds.length > 0 ? !kinds.some((kind) => present.has(kindName(kind))) : present.size === 0)
      return "the input has no object that it is about";
    return rules
      .flatMap((rule) => DOUBTS[rule] ?? [])
      .map((doubt) => doubt(census))
      .find(Boolean);
  };
}
