/** Holds the rules to a real API server that enforces each standard through a namespace's labels. */
import { afterAll, beforeAll, expect, it } from "vitest";
import { type Cluster, missingCluster, startCluster } from "../support/cluster.ts";
import { describeUnless } from "../support/skip.ts";
import { generateTrials, type Trial } from "./generated-pods.ts";
import { judgeWith, type Standard } from "./verdicts.ts";

const SEED = 20_240_607;
const POD_COUNT = 4000;
const REQUESTS_AT_ONCE = 8;
/** The last version whose standards the rules know. */
const NEWEST_MINOR = 37;

/** The words with which the server names each failed check, and the rules that stand for it. */
const CHECKS: [RegExp, ...string[]][] = [
  [/privileged \(/, "privileged-container"],
  [/hostProcess \(/, "host-process"],
  [/hostNetwork=true/, "host-network"],
  [/hostPID=true/, "host-pid"],
  [/hostIPC=true/, "host-ipc"],
  [/hostPath volumes \(/, "host-path-volume"],
  [/hostPort \(/, "host-port"],
  [/probe or lifecycle host \(/, "probe-host-set"],
  [/non-default capabilities \(/, "capability-added"],
  [/forbidden AppArmor profiles? \(/, "apparmor-unconfined"],
  [/seccompProfile \(/, "seccomp-unconfined", "seccomp-missing"],
  [/seLinuxOptions \(/, "selinux-override"],
  [/procMount \(/, "proc-mount-unmasked"],
  [/forbidden sysctls \(/, "unsafe-sysctl"],
  [/allowPrivilegeEscalation != false \(/, "privilege-escalation-allowed"],
  [/runAsNonRoot != true \(/, "root-not-prevented"],
  [/runAsUser=0 \(/, "root-user"],
  [/unrestricted capabilities \(/, "capabilities-not-dropped"],
  [/restricted volume types \(/, "volume-type-restricted"],
];

const checksNamedIn = (denial: string) => CHECKS.filter(([words]) => words.test(denial)).map(([, name]) => name);

const checksBehind = (findings: { rule: string }[]) =>
  CHECKS.filter(([, ...rules]) => findings.some(({ rule }) => rules.includes(rule))).map(([, name]) => name);

interface Outcome extends Trial {
  /** The pod as an admission webhook would see it. */
  defaulted: unknown;
  /** "" if the server admits it. */
  denial: string;
}

const namespaceOf = ({ level, version }: Standard) => `${level}-${version.replace(".", "-")}`;

async function createNamespaces(cluster: Cluster, trials: Trial[]) {
  for (const [name, { level, version }] of new Map(trials.map(({ standard }) => [namespaceOf(standard), standard]))) {
    const labels = {
      "pod-security.kubernetes.io/enforce": level,
      "pod-security.kubernetes.io/enforce-version": version,
    };
    expect((await cluster.request("POST", "/api/v1/namespaces", { metadata: { name, labels } })).status).toBe(201);
  }
}

/** None for a pod that is invalid whatever the standard. */
async function outcomesOf(cluster: Cluster, trial: Trial): Promise<Outcome[]> {
  const dryRun = (namespace: string) =>
    cluster.request<{ message: string }>("POST", `/api/v1/namespaces/${namespace}/pods?dryRun=All`, trial.pod);
  const unenforced = await dryRun("default");
  if (unenforced.status === 422) return [];
  expect(unenforced.status, unenforced.body.message).toBe(201);

  const { status, body } = await dryRun(namespaceOf(trial.standard));
  if (status !== 201) expect(body.message).toContain("violates PodSecurity");
  return [{ ...trial, defaulted: unenforced.body, denial: status === 201 ? "" : body.message }];
}

describeUnless([missingCluster], "generated pods on a real API server", () => {
  const judge = judgeWith("pod-security");
  const outcomes: Outcome[] = [];
  let cluster: Cluster;

  beforeAll(async () => {
    cluster = await startCluster(["--feature-gates=ImageVolume=true"]);
    const { body: version } = await cluster.request<{ minor: string }>("GET", "/version");
    const trials = generateTrials(SEED, POD_COUNT, Math.min(Number.parseInt(version.minor, 10), NEWEST_MINOR));
    await createNamespaces(cluster, trials);
    for (let start = 0; start < trials.length; start += REQUESTS_AT_ONCE) {
      const batch = trials.slice(start, start + REQUESTS_AT_ONCE).map((trial) => outcomesOf(cluster, trial));
      outcomes.push(...(await Promise.all(batch)).flat());
    }
  }, 300_000);

  afterAll(() => cluster?.stop());

  it("are mostly valid, often admitted, and denied by every check", async ({ annotate }) => {
    const denials = outcomes.filter(({ denial }) => denial !== "").map(({ denial }) => checksNamedIn(denial));
    const singleFaults = denials.filter((checks) => checks.length === 1);
    const standards = new Set(outcomes.map(({ standard }) => namespaceOf(standard)));
    await annotate(
      `${outcomes.length} valid pods under ${standards.size} standards: ` +
        `${denials.length} denied, ${singleFaults.length} of them by one check`,
    );

    expect(outcomes.length).toBeGreaterThan(POD_COUNT * 0.9);
    expect(denials.length / outcomes.length).toBeGreaterThan(0.3);
    expect(denials.length / outcomes.length).toBeLessThan(0.7);
    expect(singleFaults.length / denials.length).toBeGreaterThan(0.6);
    for (const [, name] of CHECKS)
      expect(denials.flat().filter((check) => check === name).length, name).toBeGreaterThan(9);
  });

  it("get the server's verdict as files, for the same reasons", () => {
    for (const { pod, standard, denial } of outcomes) {
      const manifest = JSON.stringify(pod);
      const errors = judge
        .findingsInFile(manifest, { podSecurity: standard })
        .filter(({ severity }) => severity === "error");
      expect(
        { accepted: errors.length === 0, checks: checksBehind(errors) },
        `${namespaceOf(standard)} ${manifest}`,
      ).toEqual({
        accepted: denial === "",
        checks: checksNamedIn(denial),
      });
    }
  });

  it("get it at admission too, once the server has filled in their defaults", () => {
    for (const { pod, defaulted, standard, denial } of outcomes) {
      const { accepted, findings } = judge.admit(defaulted, standard);
      expect({ accepted, checks: checksBehind(findings) }, `${namespaceOf(standard)} ${JSON.stringify(pod)}`).toEqual({
        accepted: denial === "",
        checks: checksNamedIn(denial),
      });
    }
  });
});
