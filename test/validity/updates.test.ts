/** Holds `immutable-field-changed` to the verdicts in updates/, and those verdicts to a real API server. */
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { missingCluster } from "../support/cluster.ts";
import { missingShared, shared } from "../support/shared.ts";
import { describeUnless } from "../support/skip.ts";
import { Applier } from "./applier.ts";
import { UPDATES, verdictOnUpdate } from "./updates.ts";

const FILES = [...new Set(UPDATES.map(({ file }) => file))];
const LIVE = { isPreviousLive: true };

const updatesIn = (name: string) => UPDATES.filter(({ file }) => file === name);

/** Custom resources have tests of their own. */
function independentUpdates() {
  const lines = readFileSync(shared("verdicts/update.jsonl"), "utf8").trim().split("\n");
  const updates = lines.map((line) => JSON.parse(line)).filter(({ crd }) => !crd);
  expect(updates.length).toBeGreaterThan(60);
  return updates.map(({ name, old, new: object, verdict }) => ({ origin: name, old, object, verdict: `${verdict}ed` }));
}

function disputedOnFiles(updates) {
  return updates.flatMap(({ origin, old, object, verdict }) => {
    const own = verdictOnUpdate(old, object);
    return own.verdict === verdict ? [] : [`${origin}: ${own.verdict} ${own.messages}`];
  });
}

it.each(FILES)("gives the server's verdicts on %s", (file) => {
  expect(disputedOnFiles(updatesIn(file))).toEqual([]);
});

describeUnless([missingShared], "updates that were written apart from the rule", () => {
  it("get the verdict that the server gave", () => {
    expect(disputedOnFiles(independentUpdates())).toEqual([]);
  });
});

describeUnless([missingCluster], "a real API server", () => {
  let applier: Applier;

  beforeAll(async () => {
    applier = await Applier.start();
  });

  afterAll(() => applier?.cluster.stop());

  it.each(FILES)("gives the verdicts that %s records, and so does the rule on the stored objects", async (file) => {
    const disputed: string[] = [];
    for (const { origin, old, object, verdict } of updatesIn(file)) {
      const { live, refusal } = await applier.update(old, object);
      if ((refusal === undefined) !== (verdict === "accepted")) disputed.push(`${origin}: the server says ${refusal}`);
      const own = verdictOnUpdate(live, object, LIVE);
      // The stored object may settle what the files leave open.
      const isSettled = verdict === "warned" && own.verdict === "rejected";
      if (own.verdict !== verdict && !isSettled) disputed.push(`${origin}: ${own.verdict} ${own.messages}`);
    }
    expect(disputed).toEqual([]);
  });

  it("keeps what another manager has put into a pod, which is no change", async () => {
    const pod = (spec: object) => ({ apiVersion: "v1", kind: "Pod", metadata: { name: "shared" }, spec });
    const app = { name: "app", image: "app:1" };
    const injected = {
      nodeName: "a",
      containers: [
        { name: "proxy", image: "proxy:1" },
        { ...app, env: [{ name: "A", value: "a" }], volumeMounts: [{ name: "token", mountPath: "/token" }] },
      ],
      volumes: [{ name: "token", emptyDir: {} }],
    };
    await applier.apply(pod(injected), "injector");
    const live = (await applier.apply(pod({ containers: [app] }))).body;
    for (const [change, status, verdict] of [
      [{ command: ["a"] }, 422, "rejected"],
      [{ image: "app:2" }, 200, "accepted"],
    ] as const) {
      const object = pod({ containers: [{ ...app, ...change }] });
      expect((await applier.apply(object)).status).toBe(status);
      expect(verdictOnUpdate(live, object, LIVE).verdict).toBe(verdict);
    }
  });
});
