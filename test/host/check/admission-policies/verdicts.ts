/** What a real API server and wardpack make of an object under some ValidatingAdmissionPolicies. */
import { setTimeout as sleep } from "node:timers/promises";
import { checkedObjects } from "../../../../host/model/checker.ts";
import { previousVersions } from "../../../../host/model/update.ts";
import { Checker } from "../../../../host/runtime/checker.ts";
import type { Cluster } from "../../../support/cluster.ts";
import { allModule } from "../../../support/modules.ts";
import type { Manifest } from "../../../validity/corpus.ts";

const API_VERSION = "admissionregistration.k8s.io/v1";
const ATTEMPTS = 300;

export function policyOf(name: string, spec: object) {
  return { apiVersion: API_VERSION, kind: "ValidatingAdmissionPolicy", metadata: { name }, spec };
}

export function bindingOf(name: string, spec: object = {}) {
  const whole = { policyName: name, validationActions: ["Deny"], ...spec };
  return { apiVersion: API_VERSION, kind: "ValidatingAdmissionPolicyBinding", metadata: { name }, spec: whole };
}

export function rulesFor(resources: string[], rule: object = {}) {
  return { resourceRules: [{ apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources, ...rule }] };
}

const checker = new Checker(allModule);

/** The others are in the object's set. `verdict` is deny, warn, skip or admit. */
export function ourVerdict(
  object: Manifest,
  others: object[],
  { old, delivery, settings = {}, options }: Manifest = {},
) {
  checker.begin(JSON.stringify(settings), JSON.stringify({ select: ["admission-policy-violation"], ...options }));
  checker.addContext(0, Buffer.from(JSON.stringify({ apiVersion: "v1", kind: "List", items: others })));
  const name = { apiVersion: object.apiVersion, kind: object.kind, namespace: "", ...object.metadata };
  checker.describe(JSON.stringify({ ...delivery, previous: old && previousVersions([[name, old]]) }));
  checker.add(1, Buffer.from(JSON.stringify(object)));
  const findings = [...checkedObjects(checker)].flatMap((checked) => checked.findings);
  const skipped = checker.gaps().map(({ text }) => text);
  const has = (wanted: string) => findings.some(({ severity }) => severity === wanted);
  const verdict = has("error") ? "deny" : has("warning") ? "warn" : skipped.length > 0 ? "skip" : "admit";
  return { verdict, findings, skipped };
}

export class PolicyServer {
  readonly #resources = new Map<string, { name: string; namespaced: boolean }>();
  #turn = 0;

  constructor(readonly cluster: Cluster) {}

  async #collectionOf({ apiVersion, kind, metadata }: Manifest): Promise<string | undefined> {
    const root = apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`;
    if (!this.#resources.has(`${root} ${kind}`)) {
      for (const resource of (await this.cluster.request<Manifest>("GET", root)).body.resources ?? [])
        if (!resource.name.includes("/")) this.#resources.set(`${root} ${resource.kind}`, resource);
    }
    const resource = this.#resources.get(`${root} ${kind}`);
    const place = resource?.namespaced ? `/namespaces/${metadata?.namespace ?? "default"}` : "";
    return resource && `${root}${place}/${resource.name}`;
  }

  /** This creates the object, or applies it on the server's side if it exists. The status is 404 for an unknown kind. */
  async apply(object: Manifest, isDryRun = false): Promise<{ status: number; body: Manifest; warning?: string }> {
    const collection = await this.#collectionOf(object);
    if (!collection) return { status: 404, body: { message: "the kind is not served" } };
    const path = `${collection}/${encodeURIComponent(object.metadata?.name)}`;
    const query = `?fieldManager=kubectl${isDryRun ? "&dryRun=All" : ""}`;
    return (await this.cluster.request("GET", path)).status === 200
      ? this.cluster.request("PATCH", `${path}${query}&force=true`, object)
      : this.cluster.request("POST", collection + query, object);
  }

  /** Waits for a kind whose CRD has just been stored. */
  async store(object: Manifest): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      const { status, body } = await this.apply(object);
      if (status < 300) return;
      if (status !== 404 || attempt === ATTEMPTS) throw new Error(body.message);
      await sleep(100);
    }
  }

  async remove(object: Manifest): Promise<void> {
    await this.cluster.request("DELETE", `${await this.#collectionOf(object)}/${object.metadata.name}`);
  }

  /** The server learns of policies and bindings in order, so those before a marker are in force once that is. */
  async settle(): Promise<void> {
    const name = `marker-${++this.#turn}`;
    const matchConstraints = rulesFor(["leases"], { resourceNames: [name] });
    await this.store(policyOf(name, { matchConstraints, validations: [{ expression: "false" }] }));
    await this.store(bindingOf(name, { validationActions: ["Warn"] }));
    const lease = { apiVersion: "coordination.k8s.io/v1", kind: "Lease", metadata: { name } };
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      if ((await this.apply(lease, true)).warning?.includes(name)) return;
      await sleep(100);
    }
    throw new Error("the server does not enforce the policies");
  }

  /** The verdict is `invalid` if the server refuses the object before it asks any policy. */
  async verdictOn(object: Manifest): Promise<{ verdict: string; message: string }> {
    for (let attempt = 1; ; attempt++) {
      const { status, body, warning = "" } = await this.apply(object, true);
      const message = status < 300 ? warning : String(body.message);
      if (!message.includes("ValidatingAdmissionPolicy"))
        return { verdict: status < 300 ? "admit" : "invalid", message };
      const isEarly = /not yet synced|failed to find resource/.test(message);
      if (!isEarly || attempt === ATTEMPTS) return { verdict: status < 300 ? "warn" : "deny", message };
      await sleep(100);
    }
  }
}
