// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the variables are the manifests' own
/** What renderers know of a deployment reaches the rules, in every sort of module. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { packageRoot } from "../../../host/installation.ts";
import type { Delivery, Unseen } from "../../../host/model/deployment.ts";
import type { RunOptions } from "../../../host/pipeline/options.ts";
import type { Renderer } from "../../../host/render/plan.ts";
import { Disk } from "../../../host/system/disk.ts";
import { folderWith } from "../../support/cli.ts";
import { choosing, foreignPolicy, isAnswered, replying } from "../../support/foreign-policy.ts";
import { moduleFile } from "../../support/kubewarden.ts";
import { helmRelease, kustomization, manifest, source, stream } from "../../support/manifests.ts";
import { container, deployment, PRIVILEGED, pod } from "../../support/objects.ts";
import { pipelineOver } from "../../support/pipeline.ts";

interface Text {
  objects: object[] | string;
  delivery?: Delivery;
  /** With these, the text is a rendering. */
  secrets?: string[];
}

const text = (delivery: Delivery | undefined, ...objects: object[]): Text => ({ objects, delivery });
const cluster = (id: number, ...rivals: number[]): Delivery => ({ cluster: { id, rivals } });
const UNUSED = { unusedBy: "kustomization.yaml" };

async function check(sets: Text[][], options: Partial<RunOptions> = {}, unseen: Unseen[] = []) {
  const root = folderWith({ "seed.yaml": "" });
  const inputOf = ({ objects, delivery, secrets }: Text, file: string) => ({
    file,
    read: () => Buffer.from(typeof objects === "string" ? objects : stream(...objects)),
    isExpected: true,
    delivery,
    rendered: secrets && {
      by: { tool: "t", path: "." },
      identity: file,
      origin: { trace: () => ({ file }) },
      secrets,
    },
  });
  const renderer: Renderer = {
    async discover({ files }, plan, { configs }) {
      const config = await configs.inFolder(root);
      for (const [number, texts] of files.length > 0 ? sets.entries() : []) {
        const set = texts.map((each, index) => inputOf(each, `${number}-${index}.yaml`));
        plan.jobs.push({
          key: `${number}`,
          label: "",
          config,
          run: async () => ({ set, errors: [], used: [], unseen }),
        });
      }
    },
  };
  const results = await pipelineOver(new Disk(), options, { renderers: [renderer] }).check({ paths: [root] });
  expect(results.errors).toEqual([]);
  return results.findings;
}

/** Gives the findings above info. */
async function brief(...run: Parameters<typeof check>) {
  const findings = await check(...run);
  return findings.flatMap(({ severity, rule }) => (severity === "info" ? [] : `${severity} ${rule}`)).sort();
}

const user = pod({ serviceAccountName: "web" });
const account = manifest("v1", "ServiceAccount", "shop/web");
const NO_ACCOUNT = ["warning service-account-missing"];
const ACCOUNTS = { select: ["service-account-missing"] };
const maps = (namespace: string) => ["a", "b", "c"].map((name) => manifest("v1", "ConfigMap", `${namespace}/${name}`));
const restricted = manifest("v1", "Namespace", "shop", {
  metadata: { labels: { "pod-security.kubernetes.io/enforce": "restricted" } },
});

describe("the sets of clusters", () => {
  it("count for each other however alike they are", async () => {
    const sets = (a?: Delivery, b?: Delivery) => [
      [text(a, user, ...maps("shop"))],
      [text(b, account, ...maps("shop"))],
    ];
    expect(await brief(sets(), ACCOUNTS)).toEqual(NO_ACCOUNT);
    expect(await brief(sets(cluster(1, 3), cluster(2, 3)), ACCOUNTS)).toEqual([]);
  });

  it("do not count for a rival, however unlike they are", async () => {
    expect(await brief([[text(cluster(1, 2), user)], [text(cluster(2, 1), account)]], ACCOUNTS)).toEqual(NO_ACCOUNT);
    expect(await brief([[text(cluster(1, 2), user)], [text(undefined, account)]], ACCOUNTS)).toEqual([]);
  });

  it("have their real namespaces, which no targetNamespace can move", async () => {
    const mover = kustomization("flux-system/apps", { targetNamespace: "shop" });
    const objects = [helmRelease("shop/web", { name: "charts" }), source("HelmRepository", "blog/charts"), mover];
    const options = { select: ["flux-source-missing"], overrides: { complete: true } };
    expect(await brief([[text(undefined, ...objects)]], options)).toEqual(["warning flux-source-missing"]);
    expect(await brief([[text(cluster(1), ...objects)]], options)).toEqual(["error flux-source-missing"]);
  });

  it("excuse a reference only for an operator that is near it", async () => {
    const service = manifest("v1", "Service", "shop/web", { spec: { selector: { app: "web-main" } } });
    const found = (delivery: Delivery | undefined, ...others: object[]) =>
      brief([[text(delivery, service, pod(), ...others)]], { select: ["service-selects-nothing"] });
    const operated = (path: string) => manifest("example.com/v1", "Database", path);
    const far = [helmRelease("shop/web", { name: "charts" }), operated("blog/db")];
    expect(await found(undefined, ...far)).toEqual([]);
    expect(await found(cluster(1), ...far)).toEqual(["warning service-selects-nothing"]);
    expect(await found(cluster(1), operated("shop/db"))).toEqual([]);
    expect(await found(cluster(1), operated("blog/web"))).toEqual([]);
  });

  it("do not count a chart's test among the replicas", async () => {
    const spec = { minAvailable: 1, selector: { matchLabels: { app: "web" } } };
    const budget = manifest("policy/v1", "PodDisruptionBudget", "shop/web", { spec });
    const found = (annotations: object) =>
      check([[text(cluster(1), deployment(), budget, pod({}, { labels: { app: "web" }, annotations }))]], {
        select: ["pdb-blocks-eviction"],
      });
    expect([await found({}), await found({ "helm.sh/hook": "test" })].map(({ length }) => length)).toEqual([0, 1]);
  });
});

describe("sets that share most names", () => {
  const waiting = (path: string) => kustomization(path, { dependsOn: [{ name: "operator", namespace: "db" }] });
  const found = (...sets: object[][]) =>
    brief(
      sets.map((set) => [text(undefined, ...set)]),
      { select: ["flux-dependency-missing"] },
    );
  const operator = kustomization("db/operator", {});

  it("are no overlays if different apps take one Component into their namespaces", async () => {
    expect(await found([waiting("shop/web"), ...maps("shop")], [operator, ...maps("db")])).toEqual([]);
  });

  it("are overlays if they share their apps or their namespaces", async () => {
    const missing = ["warning flux-dependency-missing"];
    expect(await found([waiting("prod/web"), ...maps("prod")], [waiting("dev/web"), operator, ...maps("dev")])).toEqual(
      missing,
    );
    expect(await found([waiting("db/web"), ...maps("db")], [operator, ...maps("db")])).toEqual(missing);
  });
});

describe.each([{ isUndeployed: true }, UNUSED])("an object with %j", (delivery) => {
  it("satisfies no reference of a deployed one, before or after it", async () => {
    expect(await brief([[text(delivery, account), text(undefined, user)]], ACCOUNTS)).toEqual(NO_ACCOUNT);
    expect(await brief([[text(cluster(1), user)], [text(delivery, account)]], ACCOUNTS)).toEqual(NO_ACCOUNT);
  });

  it("may refer to anything, and is still judged", async () => {
    const asker = text(delivery, user, ...maps("shop"));
    expect(await brief([[asker], [text(cluster(1), account, ...maps("shop"))]], ACCOUNTS)).toEqual([]);
    expect(await brief([[asker, text(delivery, account)]], ACCOUNTS)).toEqual([]);
    expect(await brief([[asker]], ACCOUNTS)).toEqual(NO_ACCOUNT);
  });

  it("clashes with nothing", async () => {
    const spec = { rules: [{ host: "shop.example", http: { paths: [{ path: "/" }] } }] };
    const found = (...deliveries: (Delivery | undefined)[]) =>
      brief(
        [
          deliveries.map((each, index) =>
            text(each, manifest("networking.k8s.io/v1", "Ingress", `a/b${index}`, { spec })),
          ),
        ],
        { select: ["ingress-route-duplicate"] },
      );
    expect(await found(undefined, undefined)).toHaveLength(2);
    expect(await found(undefined, delivery, delivery)).toEqual([]);
  });

  it.each(["all", "pod-security"])("sets no Pod Security level in %s", async (policy) => {
    const found = (own?: Delivery) => brief([[text(own, restricted), text(undefined, pod())]], { policies: [policy] });
    expect(await found()).toContain("error seccomp-missing");
    expect(await found(delivery)).not.toContain("error seccomp-missing");
  });
});

describe("what was not rendered", () => {
  it.each<[Unseen, string[]]>([
    [{}, []],
    [{ namespace: "shop", isFromChart: true }, []],
    [{ namespace: "${TEAM}" }, []],
    [{ kinds: ["ServiceAccount"] }, []],
    [{ namespace: "blog" }, NO_ACCOUNT],
    [{ kinds: ["Secret"] }, NO_ACCOUNT],
  ])("may make an account: %j", async (unseen, expected) => {
    expect(await brief([[text(undefined, user)]], ACCOUNTS, [unseen])).toEqual(expected);
  });

  it("makes none of Flux's kinds if it is a chart", async () => {
    const found = (unseen: Unseen) =>
      brief([[text(undefined, helmRelease("shop/web", { name: "a" }))]], { select: ["flux-source-missing"] }, [unseen]);
    expect([await found({}), await found({ isFromChart: true })]).toEqual([[], ["warning flux-source-missing"]]);
  });
});

describe("a variable", () => {
  const sized = (memory: string) => pod({ containers: [container({ resources: { limits: { memory } } })] });
  const counted = { ...deployment(), spec: { ...deployment().spec, replicas: "${COUNT}" } };
  const VALIDITY = { select: ["validity"] };

  it.each([sized("${SIZE}"), counted, pod({}, { name: "web-${TEAM}" }), pod({ restartPolicy: "${POLICY}" })])(
    "is an error where nothing substitutes it and the server refuses it: %#",
    async (object) => {
      expect(await check([[text(undefined, object)]], VALIDITY)).toMatchObject([{ severity: "warning" }]);
      expect(await check([[text({ isFinal: true }, object)]], VALIDITY)).toMatchObject([
        { severity: "error", help: expect.stringContaining("nothing substitutes") },
      ]);
    },
  );

  it("is no finding where the server takes the text, or a Template fills it in", async () => {
    const script = manifest("v1", "ConfigMap", "shop/run", { data: { "run.sh": "echo ${HOME}" } });
    const env = pod({ containers: [container({ env: [{ name: "A", value: "${B}" }] })] });
    const parts = { parameters: [{ name: "SIZE" }], objects: [sized("${SIZE}")] };
    const template = manifest("template.openshift.io/v1", "Template", "shop/web", parts);
    expect(await brief([[text({ isFinal: true }, script, env, template)]], VALIDITY)).toEqual([]);
  });

  it("is final only in the input that says so", async () => {
    const texts = [text({ isFinal: true }, sized("${A}")), text(undefined, sized("${B}"))];
    expect((await check([texts], VALIDITY)).map(({ severity }) => severity)).toEqual(["error", "warning"]);
  });

  it("keeps its finding beside others on the field, and its name in a Secret", async () => {
    const undefinedAt = (path: string) => ({ undefinedVariables: [{ name: "SIZE", paths: [path], nearest: "SIZES" }] });
    const secret = manifest("v1", "Secret", "shop/web", { stringData: { size: "${SIZE}" } });
    const texts = [
      text(undefinedAt("/spec/containers/0/resources/limits/memory"), sized("${SIZE}")),
      text(undefinedAt("/stringData/size"), secret),
    ];
    const helps = (await check([texts])).flatMap(({ rule, help }) => (rule === "flux-variable-undefined" ? help : []));
    expect(helps).toEqual(
      Array(2).fill('use "SIZES" if you meant that, define it in postBuild, or write $${SIZE} to keep the text'),
    );
  });
});

describe("a file that nothing uses", () => {
  const NOT_DEPLOYED = "warning file-not-deployed";
  const patchOf = (kind: string, spec: object, apiVersion = "apps/v1") => manifest(apiVersion, kind, "web", { spec });
  const template = (fields: object) => ({ template: { spec: { containers: [{ name: "app", ...fields }] } } });
  const mounts = { volumeMounts: [{ name: "data", mountPath: "/data" }] };

  it.each([
    patchOf("Deployment", { replicas: 3 }),
    patchOf("Deployment", template({ image: "a.example/b:1.0", ...mounts })),
    patchOf("StatefulSet", { ...deployment().spec, ...template({ livenessProbe: { tcpSocket: { port: "http" } } }) }),
    patchOf("Deployment", template({ $patch: "delete" })),
    patchOf("CronJob", { schedule: "@daily" }, "batch/v1"),
    patchOf("CronJob", { jobTemplate: { spec: template({ image: "a.example/b:1.0", ...mounts }) } }, "batch/v1"),
    patchOf("Service", { type: "ClusterIP" }, "v1"),
    patchOf("PersistentVolumeClaim", { storageClassName: "fast" }, "v1"),
    patchOf("HorizontalPodAutoscaler", { minReplicas: 2 }, "autoscaling/v2"),
    patchOf("HelmRelease", { chart: { spec: { chart: "web" } } }, "helm.toolkit.fluxcd.io/v2"),
    manifest("v1", "Service", "web", { $patch: "delete" }),
  ])("is not faulted for what a patch lacks: %j", async (patch) => {
    expect(await brief([[text(UNUSED, patch)]])).toEqual([NOT_DEPLOYED]);
  });

  it("is faulted for what a patch sets", async () => {
    const patch = patchOf("Deployment", { replicas: "many", ...template({ ...PRIVILEGED, imagePulPolicy: "Always" }) });
    const refusals = ["warning schema-violation", "warning schema-violation"];
    expect(await brief([[text(UNUSED, patch)]])).toEqual(["error privileged-container", NOT_DEPLOYED, ...refusals]);
    const options = { policies: ["pod-security"], overrides: { podSecurity: { level: "restricted" } } };
    expect(await brief([[text(UNUSED, patch)]], options)).toEqual(["error privileged-container"]);
  });

  it("is judged in full if its object is whole", async () => {
    const whole = deployment({ containers: [{ name: "app", image: "web", ports: [{ name: "http" }] }] });
    const usual = await brief([[text(undefined, whole)]]);
    expect(usual).toContain("warning memory-limit-missing");
    expect(await brief([[text(UNUSED, whole)]])).toEqual([...usual, NOT_DEPLOYED].sort());
  });

  it("has one warning however many objects it holds, and none without one", async () => {
    const twoReaders = { objects: `${stream(account)}---\n? apiVersion\n: v1\nkind: Namespace\nmetadata: {name: a}\n` };
    const jsonPatch = { objects: "- { op: remove, path: /spec }\n" };
    const texts = [
      text(UNUSED, ...maps("shop")),
      ...[twoReaders, jsonPatch].map((each) => ({ ...each, delivery: UNUSED })),
    ];
    const findings = await check([texts], { select: ["file-not-deployed"] });
    expect(findings.map(({ file }) => file)).toEqual(["0-0.yaml", "0-1.yaml"]);
  });
});

it("makes a repeated key a warning in a chart's output, unless it hides an object", async () => {
  const found = (objects: string, delivery?: Delivery) => brief([[{ objects, delivery }]]);
  const labelled = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, labels: {tier: a, tier: b}}\n";
  expect(await found(labelled)).toEqual(["error schema-violation"]);
  expect(await found(labelled, { isFromChart: true })).toEqual(["warning schema-violation"]);
  expect(await found(labelled + labelled, { isFromChart: true })).toContain("error schema-violation");
});

describe("a module that is not the pack's", () => {
  const moduleOf = (bytes: Buffer) => ({ policies: [join(folderWith({ "own.wasm": bytes }), "own.wasm")] });

  it("is told of deliveries", async () => {
    const own = { ...moduleOf(readFileSync(moduleFile("all"))), select: ["file-not-deployed"] };
    expect(await brief([[text(UNUSED, account)]], own)).toEqual(["warning file-not-deployed"]);
  });

  it("runs without them if it is of the first release, and learns what was not rendered", async () => {
    const farm = moduleOf(gunzipSync(readFileSync(join(packageRoot, "test/fixtures/format-1/farm.wasm.gz"))));
    const sets = [[text({ ...cluster(1), isFinal: true }, pod({ nodeSelector: { pond: "mill" } }))]];
    expect([await brief(sets, farm), await brief(sets, farm, [{ namespace: "shop" }])]).toEqual([
      ["warning pond-missing"],
      [],
    ]);
  });

  it("finds neither what is undeployed nor a rival's objects if it is foreign", async () => {
    const question = { api_version: "v1", kind: "ServiceAccount", namespace: "shop", name: "web" };
    const policy = foreignPolicy({
      metadata: {
        rules: [{ apiGroups: [""], apiVersions: ["v1"], resources: ["pods"], operations: ["CREATE"] }],
        contextAwareResources: [{ apiVersion: "v1", kind: "ServiceAccount" }],
      },
      validate: (words) =>
        choosing(
          isAnswered(words, "kubernetes/get_resource", question),
          replying(words, { accepted: true }),
          replying(words, { accepted: false, message: "no account" }),
        ),
    });
    const count = async (delivery: Delivery) =>
      (await check([[text(cluster(1, 2), user)], [text(delivery, account)]], moduleOf(policy))).length;
    expect([await count(cluster(3)), await count(cluster(2, 1)), await count(UNUSED)]).toEqual([0, 1, 1]);
  });
});

describe("the value of a Secret that went into a rendering", () => {
  it.each(["hunter-two", 'a "b"/c~d', `${"long".repeat(40)}er`])("is in no part of a finding: %s", async (secret) => {
    const containers = [container({ ...PRIVILEGED, name: secret, image: `a.example/${secret}:latest` })];
    const metadata = { name: `web-${secret}`, namespace: secret, labels: { [`${secret}/`]: "a" } };
    const objects = [pod({ containers, volumes: [{ name: "a", hostPath: { path: `/${secret}` } }] }, metadata)];
    const printed = async (secrets: string[]) => {
      const findings = await check([[{ objects, secrets }]], { wantsIdentities: true });
      return {
        hasFix: findings.some(({ fix }) => fix),
        json: JSON.stringify(findings.map((each) => ({ ...each, input: 0 }))),
      };
    };
    const piece = secret.startsWith("a ") ? "/c~" : secret.slice(0, 8);
    expect(await printed([])).toEqual({ hasFix: true, json: expect.stringContaining(piece) });
    const { hasFix, json } = await printed([secret]);
    expect([hasFix, json.includes(piece), json.includes("c~0d")]).toEqual([false, false, false]);
    expect(json).toContain("web-********");
  });

  it("is masked whole where it overlaps another, and not at all if it is very short", async () => {
    const objects = [pod({ containers: [container({ ...PRIVILEGED, name: "abcdefgh" })] })];
    const [finding] = await check([[{ objects, secrets: ["abcde", "defgh", "set"] }]], {
      select: ["privileged-container"],
    });
    expect(finding.message).toBe('container "********" sets privileged: true');
  });
});
