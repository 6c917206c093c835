/** Values on which the verdict is a close call: variables, time zones and API groups. */
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the variables are the manifests' own
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { checkedObjects } from "../../host/model/checker.ts";
import { Checker } from "../../host/runtime/checker.ts";
import { missingCluster } from "../support/cluster.ts";
import { allModule, checkObjects } from "../support/modules.ts";
import { container, pod } from "../support/objects.ts";
import { describeUnless } from "../support/skip.ts";
import { Oracle } from "./oracle.ts";

const select = allModule.catalogue.rules.filter(({ category }) => category === "validity").map(({ name }) => name);
const findingsOn = (...objects: object[]) => checkObjects(objects, { kubernetesVersion: "1.34" }, { select });
const severitiesOf = (...objects: object[]) => findingsOn(...objects).map(({ severity }) => severity);

const metadata = { name: "web" };
const inContainer = (fields: object) => pod({ containers: [container(fields)] });
const cronJob = (spec: object) => ({
  apiVersion: "batch/v1",
  kind: "CronJob",
  metadata,
  spec: {
    schedule: "0 3 * * *",
    jobTemplate: { spec: { template: { spec: pod({ restartPolicy: "Never" }).spec } } },
    ...spec,
  },
});

const PLACES = {
  base64: (key) => ({ apiVersion: "v1", kind: "Secret", metadata, data: { key } }),
  name: (name) => pod({}, { name }),
  account: (serviceAccountName) => pod({ serviceAccountName }),
  label: (app) => pod({}, { labels: { app } }),
  list: (args) => inContainer({ args }),
  map: (resources) => inContainer({ resources }),
  number: (containerPort) => inContainer({ ports: [{ containerPort }] }),
  boolean: (tty) => inContainer({ tty }),
  choice: (imagePullPolicy) => inContainer({ imagePullPolicy }),
  quantity: (memory) => inContainer({ resources: { limits: { memory } } }),
  variable: (name) => inContainer({ env: [{ name }] }),
  address: (ip) => pod({ hostAliases: [{ ip, hostnames: ["db"] }] }),
  mount: (name) =>
    pod({ volumes: [{ name: "data-a" }], containers: [container({ volumeMounts: [{ name, mountPath: "/a" }] })] }),
  schedule: (schedule) => cronJob({ schedule }),
  zone: (timeZone) => cronJob({ timeZone }),
};

/** The place, what is written, and a valid value that it can become. */
const MENDABLE = [
  ["base64", "${PASSWORD}", "YQ=="],
  ["base64", "YW${REST}", "YWE="],
  ["name", "web-${STAGE:=dev}", "web-dev"],
  ["name", "${A:=${B}}-{{ stage }}", "web-dev"],
  ["account", "$KSA_NAME", "ray"],
  ["label", "v${MAJOR}.$MINOR", "v1.2"],
  ["list", "${ARGS}", ["a"]],
  ["number", "80${SUFFIX}", 8080],
  ["boolean", "${TTY}", true],
  ["choice", "If${WHAT}", "IfNotPresent"],
  ["quantity", "${SIZE}Gi", "1Gi"],
  ["variable", "${NAME:=A}", "A"],
  ["address", "${NET}.5", "10.0.0.5"],
  ["mount", "data-${DISK}", "data-a"],
  ["schedule", "${MINUTE} ${HOUR} * * *", "0 3 * * *"],
  ["schedule", "${TZ_SCHEDULE}", "0 3 * * *"],
  ["zone", "Europe/${CITY}", "Europe/Paris"],
];

const BEYOND_MENDING = [
  ["base64", "admin:$apr1$SALT$HASH"],
  ["base64", "$2y$10$ABCDEFGHIJKLMNOPQRSTUV"],
  ["base64", "$argon2id$v=19$m=65536,t=3,p=4$SALT$HASH"],
  ["base64", "$6$SALT$HASH"],
  ["base64", "postgres://app:${PASSWORD}@db"],
  ["name", "Web_${STAGE}"],
  ["name", "web-$(STAGE)"],
  ["name", "web-$${STAGE}"],
  ["name", "web-$$STAGE"],
  ["name", "web-${STAGE"],
  ["name", "web-${}"],
  ["label", "built by ${USER}"],
  ["list", "echo ${HOSTNAME}"],
  ["list", "${ARGS}\n"],
  ["map", "limits: ${LIMITS}"],
  ["number", "$(PORT)"],
  ["number", "port ${PORT}"],
  ["boolean", "is ${TTY}"],
  ["choice", "Sometimes${WHEN}"],
  ["quantity", "${SIZE}GB"],
  ["variable", "A=${B}"],
  ["address", "host-${N}"],
  ["mount", "logs-${DISK}"],
  ["schedule", "${MINUTE} 25 * * *"],
  ["schedule", "TZ=${ZONE} 0 3 * * *"],
  ["zone", "Europa/${CITY}"],
];

const ZONES = ["UTC", "US/Eastern", "Etc/GMT+5", "Europe/Kyiv", "Asia/Calcutta", "America/Argentina/Salta", "EST5EDT"];
const NOT_ZONES = [
  ["Europe/Berln", "use Europe/Berlin,"],
  ["europe/berlin", "use Europe/Berlin,"],
  ["America/New York", "use America/New_York,"],
  ["Asia/London", "use Europe/London,"],
  ["Tokyo", "use Asia/Tokyo,"],
  ["utc", "use UTC,"],
  ...["PST", "Local", "", "Europe", "Europe/", "America/Argentina", "UTC+2", "Asia/Mumbai"].map((zone) => [
    zone,
    "such as",
  ]),
];

describe("a variable", () => {
  it.each(MENDABLE)("makes a warning of the %s %j", (place, written, filled) => {
    expect(new Set(severitiesOf(PLACES[place](written)))).toEqual(new Set(["warning"]));
    expect(severitiesOf(PLACES[place](filled))).toEqual([]);
  });

  it.each(BEYOND_MENDING)("does not excuse the %s %j", (place, written) => {
    expect(severitiesOf(PLACES[place](written))).toContain("error");
  });

  it("does not make a list of a block scalar", () => {
    const checker = new Checker(allModule);
    checker.begin("{}", JSON.stringify({ select }));
    const head = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n  - name: a\n    image: a\n";
    checker.add(0, Buffer.from(`${head}    args: |-\n      \${ARGS}\n`));
    expect([...checkedObjects(checker)]).toMatchObject([{ findings: [{ severity: "error" }] }]);
  });

  const ruled = (rule: string) => ({
    type: "object",
    properties: { a: { type: "string" } },
    "x-kubernetes-validations": [{ rule }],
  });

  it.each([
    [{ pattern: "^https://[a-z.]+$" }, "${SCHEME}://${HOST}.example", "ftp://${HOST}"],
    [{ pattern: "^[a-z]{2}-(east|west)-\\d$" }, "${AREA}st-1", "${AREA}_1"],
    [{ pattern: "^(?i)x|y$" }, "${A}z", "z${A}z"],
    [{ enum: ["fast", "slow"] }, "f${REST}", "q${REST}"],
    [{ maxLength: 4 }, "ab${SUFFIX}", "abcde${SUFFIX}"],
    [{ format: "ipv4" }, "10.0.${N}.1", "host-${N}"],
    [{ anyOf: [{ pattern: "^a+$" }, { pattern: "^b+$" }] }, "a${A}", "c${A}"],
    [ruled("self.a == 'x'"), { a: "${A}" }, { a: "$(A)" }],
  ])("is held to the CRD's %j", (schema, mendable, beyondMending) => {
    expect(severitiesOf(...widget({ type: "string", ...schema }, mendable))).toEqual(["warning"]);
    expect(severitiesOf(...widget({ type: "string", ...schema }, beyondMending))).toEqual(["error"]);
  });

  it("does not excuse a field that a CRD forbids", () => {
    expect(severitiesOf(...widget(ruled("!has(self.a)"), { a: "${A}" }))).toEqual(["error"]);
  });
});

function widget(schema: object, spec: unknown, group = "example.com", kind = "Widget") {
  const openAPIV3Schema = { type: "object", properties: { spec: schema } };
  const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema } }];
  return [
    {
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      metadata: { name: `things.${group}` },
      spec: { group, scope: "Namespaced", names: { kind, plural: "things" }, versions },
    },
    { apiVersion: `${group}/v1`, kind, metadata, spec },
  ];
}

describe("a time zone", () => {
  it.each(ZONES)("may be %s", (zone) => expect(findingsOn(PLACES.zone(zone))).toEqual([]));

  it.each(NOT_ZONES)("cannot be %j", (zone, help) => {
    expect(findingsOn(PLACES.zone(zone))).toMatchObject([{ severity: "error", help: expect.stringContaining(help) }]);
  });
});

describe("an API group", () => {
  it.each([
    ["networking.k8s.io.io/v1", "Ingress", "networking.k8s.io/v1"],
    ["network.k8s.io/v1", "NetworkPolicy", "networking.k8s.io/v1"],
    ["netwroking.k8s.io/v1", "Ingress", "networking.k8s.io/v1"],
    ["networking.kubernetes.io/v1", "Ingress", "networking.k8s.io/v1"],
    ["extensions.k8s.io/v1", "Ingress", "networking.k8s.io/v1"],
    ["rbac.authorization.k8s.com/v1", "Role", "rbac.authorization.k8s.io/v1"],
    ["rbac.k8s.io/v1", "Role", "rbac.authorization.k8s.io/v1"],
    ["app/v1", "Deployment", "apps/v1"],
    ["app.k8s.io/v1", "Deployment", "apps/v1"],
    ["batch.k8s.io/v1", "Job", "batch/v1"],
    ["autoscaling.k8s.io/v2", "HorizontalPodAutoscaler", "autoscaling/v2"],
    ["core/v1", "Service", "v1"],
    ["core.k8s.io/v1", "Service", "v1"],
    ["app/v1", "Deploymnet", "apps/v1 and kind Deployment"],
  ])("is a slip in %s %s", (apiVersion, kind, right) => {
    expect(checkObjects([{ apiVersion, kind, metadata }], {}, { select: ["schema-violation"] })).toMatchObject([
      { severity: "error", path: "/apiVersion", help: `use apiVersion ${right}` },
    ]);
  });

  it.each([
    ["gateway.networking.k8s.io/v1", "Gateway"],
    ["networking.internal.knative.dev/v1alpha1", "Ingress"],
    ["config.openshift.io/v1", "Ingress"],
    ["networking.gke.io/v1", "ManagedCertificate"],
    ["crd.projectcalico.org/v1", "NetworkPolicy"],
    ["apps.kruise.io/v1beta1", "StatefulSet"],
    ["batch.volcano.sh/v1alpha1", "Job"],
    ["scheduling.x-k8s.io/v1alpha1", "PodGroup"],
    ["autoscaling.k8s.io/v1", "VerticalPodAutoscaler"],
    ["app.k8s.io/v1beta1", "Application"],
    ["migration.k8s.io/v1alpha1", "StorageVersionMigration"],
    ["snapshot.storage.k8s.io/v1", "VolumeSnapshot"],
  ])("is none in %s %s", (apiVersion, kind) => {
    expect(checkObjects([{ apiVersion, kind, metadata }], {}, { select })).toEqual([]);
  });

  it("is none where a CRD defines it", () => {
    expect(findingsOn(...widget({ type: "string" }, "a", "batch.io", "Job"))).toEqual([]);
  });
});

describeUnless([missingCluster], "a real API server", () => {
  let oracle: Oracle;
  beforeAll(async () => {
    oracle = await Oracle.start([]);
  }, 240_000);
  afterAll(() => oracle?.cluster.stop());

  const otherThan = async (outcome: string, values: unknown[][]) => {
    const samples = values.map(([place, value]) => ({
      origin: `${place} ${value}`,
      object: PLACES[`${place}`](value),
    }));
    const judged = await oracle.judgeAll(samples);
    return judged.filter((each) => each.outcome !== outcome).map(({ origin, reason }) => `${origin}: ${reason}`);
  };

  it("takes the mended values, and refuses the others", async () => {
    expect(
      await otherThan(
        "accepted",
        MENDABLE.map(([place, , filled]) => [place, filled]),
      ),
    ).toEqual([]);
    expect(await otherThan("rejected", BEYOND_MENDING)).toEqual([]);
  });

  it("takes every zone of the table, and refuses the others", async () => {
    const table = readFileSync(
      new URL("../../assembly/rule-helpers/validity/time-zones.generated.ts", import.meta.url),
      "utf8",
    );
    const zones = [...table.matchAll(/"(\S*) (.+)"/g)].flatMap(([, area, names]) =>
      names.split(" ").map((name) => area + name),
    );
    expect(zones).toEqual(expect.arrayContaining(ZONES));
    expect(
      await otherThan(
        "accepted",
        zones.map((zone) => ["zone", zone]),
      ),
    ).toEqual([]);
    expect(
      await otherThan(
        "rejected",
        NOT_ZONES.map(([zone]) => ["zone", zone]),
      ),
    ).toEqual([]);
  }, 120_000);
});
