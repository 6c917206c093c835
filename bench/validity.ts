/**
 * Compares wardpack and kubeconform with a real API server: see docs/accuracy.md.
 *
 *     npx tsx bench/validity.ts SCHEMA-LOCATION [SEED]
 *
 * It needs etcd, kube-apiserver and kubeconform on PATH, and the corpus in ../shared.
 *
 * The originals are the corpus's objects that the server accepts, with the corpus's CRDs installed. Each mutant has one
 * slip from test/validity/mutations.ts, which never changes `apiVersion` or `kind`.
 *
 * The server's verdict is a strict dry run, once the object's namespace, priority class and runtime class exist. A
 * Service whose node port is no port is really created, since a dry run lets it pass. A Ray object is also judged by
 * the Pods and Job that test/validity/kuberay.ts makes of it. Refusals for the cluster's own ranges are left out.
 *
 * wardpack's verdict is the errors of `--select validity,ray-group-no-containers --kubernetes-version 1.34 --crd`.
 *
 * The manual's figures are of kubeconform e65429b with `-strict` and local schemas. Those of built-in kinds come from
 * the same server's OpenAPI v2, with its enums, no unknown fields, and null allowed for optional ones. Those of CRDs
 * come from kubeconform's own converter.
 */
import type { Mutant } from "../test/validity/mutations.ts";
import type { Judged } from "../test/validity/oracle.ts";
import {
  checkAll,
  compare,
  jsonOutputOf,
  MUTANT_COUNT,
  runTrial,
  SEED,
  type Tool,
  tally,
  wardpackFor,
} from "../test/validity/trial.ts";

interface KubeconformReport {
  resources: { filename: string; status: string; msg: string }[];
}

function kubeconformWith(schemaLocation: string): Tool {
  return (folder) => {
    const args = ["-strict", "-output", "json", "-schema-location", schemaLocation, folder];
    const { resources } = jsonOutputOf<KubeconformReport>("kubeconform", args);
    const unchecked = resources.find(({ msg }) => msg.includes("could not find schema"));
    if (unchecked) throw new Error(unchecked.msg);
    return resources.map(({ filename, msg }) => ({ file: filename, text: msg }));
  };
}

function share(part: unknown[], whole: unknown[]): string {
  return `${part.length} of ${whole.length} (${((100 * part.length) / whole.length).toFixed(1)}%)`;
}

function measure(corpus: Judged[], mutants: Judged<Mutant>[], tool: Tool): Record<string, string> {
  const untouched = compare(checkAll(corpus, tool));
  const { accepted, rejected, caught, falseAlarms } = compare(checkAll(mutants, tool));
  const among = (test: (mutant: Judged<Mutant>) => unknown): string =>
    share(caught.filter(test), rejected.filter(test));
  const mutations = [...new Set(mutants.map(({ mutation }) => mutation))].sort();
  return {
    "false alarms, corpus": share(untouched.falseAlarms, untouched.accepted),
    "false alarms, mutants": share(falseAlarms, accepted),
    caught: share(caught, rejected),
    ...Object.fromEntries(mutations.map((name) => [`caught: ${name}`, among(({ mutation }) => mutation === name)])),
    "caught: refused as an object": among(({ isForPod }) => !isForPod),
    "caught: refused as the operator's Pod": among(({ isForPod }) => isForPod),
  };
}

const [schemaLocation, seed = SEED] = process.argv.slice(2);
if (!schemaLocation || /^(default$|http)/.test(schemaLocation)) {
  throw new Error("give kubeconform's -schema-location, as a local path");
}
const trial = await runTrial(Number(seed), MUTANT_COUNT);
const isJudged = ({ outcome }: Judged): boolean => outcome !== "left out";
const [corpus, mutants] = [trial.corpus.filter(isJudged), trial.mutants.filter(isJudged)];
const ours = measure(corpus, mutants, wardpackFor(trial.version));
const theirs = measure(corpus, mutants, kubeconformWith(schemaLocation));

console.log(`Kubernetes ${trial.version}, seed ${seed}, ${trial.corpus.length} objects, ${MUTANT_COUNT} mutants`);
console.log(`Left out of the corpus: ${tally(trial.corpus.filter((sample) => !isJudged(sample)))}`);
console.log(`Left out of the mutants: ${tally(trial.mutants.filter((sample) => !isJudged(sample)))}`);
console.table(
  Object.fromEntries(Object.keys(ours).map((row) => [row, { wardpack: ours[row], kubeconform: theirs[row] }])),
);
