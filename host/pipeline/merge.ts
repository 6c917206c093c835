/** Joins the results of several modules, and of several configurations. */

import { SEVERITIES } from "../model/catalogue.ts";
import { repeatKeyOf } from "../model/identity.ts";
import { type Finding, type KindCount, Results } from "../model/results.ts";
import { distinctByJson, groupedBy } from "../util/lists.ts";

/** Keeps the most severe of the findings that two modules or two sets give for one fault. */
function withoutRepeats<T extends Finding>(findings: T[], groupOf?: (finding: Finding) => string | undefined): T[] {
  const kept = new Map<string, T>();
  for (const finding of findings) {
    const identity = `${repeatKeyOf(finding)} ${groupOf?.(finding)}`;
    const earlier = kept.get(identity) ?? finding;
    // What is old in one rendering may be new in another.
    if (Boolean(earlier.isOld) !== Boolean(finding.isOld)) {
      kept.set(identity, earlier.isOld ? finding : earlier);
      continue;
    }
    const isGraver = SEVERITIES.indexOf(finding.severity) > SEVERITIES.indexOf(earlier.severity);
    const [first, second] = isGraver ? [finding, earlier] : [earlier, finding];
    first.renderings &&= [...new Set([...first.renderings, ...(second.renderings ?? [])])];
    if (second.givenAt) first.givenAt = distinctByJson([...(first.givenAt ?? []), ...second.givenAt]);
    first.fails ||= second.fails;
    if (first.value !== undefined && second.value !== undefined && first.value !== second.value)
      first.value = [...new Set(`${first.value}\n${second.value}`.split("\n"))].sort().join("\n");
    kept.set(identity, first);
  }
  return [...kept.values()];
}

/** Findings of different groups are never taken for repeats. */
export function dropRepeats(results: Results, groupOf?: (finding: Finding) => string | undefined): void {
  results.findings = withoutRepeats(results.findings, groupOf);
  results.hidden = withoutRepeats(results.hidden, groupOf);
}

function join(runs: Results[]): Results {
  return Object.assign(new Results(), {
    questions: runs.flatMap(({ questions }) => questions),
    errors: distinctByJson(runs.flatMap(({ errors }) => errors)),
    skipped: runs.length > 1 ? distinctByJson(runs.flatMap(({ skipped }) => skipped)) : runs[0]?.skipped,
    notes: distinctByJson(runs.flatMap(({ notes }) => notes)),
    modules: [...new Set(runs.flatMap(({ modules }) => modules))],
    mayFetchSchemas: runs.some(({ mayFetchSchemas }) => mayFetchSchemas),
    renderedWithoutSchema: new Map(
      runs.flatMap((run) => [...run.renderedWithoutSchema]).sort(([, a], [, b]) => a.objects - b.objects),
    ),
    rules: new Set(runs.flatMap(({ rules }) => [...rules])),
  });
}

/** Every module reads the same input, but the one that checks schemas need not be the first. */
export function mergeModules(runs: Results[]): Results {
  const { files, objects, renderedCopies } = runs[0] as Results;
  if (runs.length === 1) return runs[0] as Results;
  return Object.assign(join(runs), {
    ...{ files, objects, renderedCopies },
    findings: runs.flatMap(({ findings }) => findings),
    hidden: runs.flatMap(({ hidden }) => hidden),
    annotations: runs.flatMap(({ annotations }) => annotations),
    kindsWithoutSchema: runs.find((run) => run.kindsWithoutSchema.length > 0)?.kindsWithoutSchema ?? [],
  });
}

/** Adds up all but the findings. Each configuration judges other inputs, although two may render one written object. */
export function mergeTotals(runs: Results[]): Results {
  const total = join(runs);
  for (const { files, objects, renderedCopies } of runs) {
    total.files += files;
    total.objects += objects;
    for (const [identity, copies] of renderedCopies) {
      total.objects -= copies;
      total.countCopies(identity, copies);
    }
  }
  const kinds = [...runs.flatMap((run) => run.kindsWithoutSchema), ...total.renderedWithoutSchema.values()];
  total.kindsWithoutSchema = [...groupedBy(kinds, ({ apiVersion, kind }) => `${apiVersion} ${kind}`).values()].map(
    (counts) => ({ ...(counts[0] as KindCount), objects: counts.reduce((sum, { objects }) => sum + objects, 0) }),
  );
  return total;
}
