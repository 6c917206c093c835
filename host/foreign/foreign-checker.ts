/**
 * Runs a Kubewarden policy that wardpack did not build as if it were a module with one rule. `all` applies the settings
 * to that rule, and gives a placeholder finding for each object that the policy is to judge.
 */

import { type Config, settingsError } from "../config/config.ts";
import type { ListedPolicy } from "../config/policy-list.ts";
import { maskedIn, spansIn } from "../document/masked-spans.ts";
import type { Reader } from "../model/checker.ts";
import { checkedObjects } from "../model/checker.ts";
import type { Delivery } from "../model/deployment.ts";
import type { InputSet } from "../model/input.ts";
import type { AddedObject, CheckedObject, GuestFinding, Question, Reading, Span, Start } from "../model/records.ts";
import type { Results } from "../model/results.ts";
import { previousIn } from "../model/update.ts";
import type { EvaluationOptions, ModuleSettings } from "../pipeline/evaluate.ts";
import { type PolicyReply, replyTo, settingsVerdict } from "../runtime/admission.ts";
import { Checker } from "../runtime/checker.ts";
import { withinTime } from "../runtime/limits.ts";
import { declaredKinds, metadataOf } from "../runtime/metadata.ts";
import type { PolicyModule } from "../runtime/module.ts";
import { WapcGuest } from "../runtime/wapc.ts";
import { UserError } from "../util/errors.ts";
import { firstWhere } from "../util/lists.ts";
import { once } from "../util/once.ts";
import { reasonOf, shortened } from "./failures.ts";
import { type Creation, isStored, podOf } from "./pod-template.ts";
import { type ClusterGaps, PolicyContext, type Unanswered } from "./policy-context.ts";
import { withoutSecrets } from "./redact.ts";
import { asUpdate, covers, creationOf, Resources } from "./request.ts";
import { jsonForPolicy } from "./stored-form.ts";
import { firstKeyOf, Supervisor } from "./supervisor.ts";
import { remarksOn } from "./verdict.ts";

const INTERNAL_ERROR = 500;

interface InputObject extends AddedObject {
  set: number;
  bytes: Uint8Array;
  /** The next object of the source starts here. */
  end: number;
  /** This is the JSON of the version that it would update. */
  previous?: string;
}

/** `begin` starts all of this anew. */
interface Run {
  isOn: boolean;
  options: { admission?: boolean; cluster?: ClusterGaps & { namespace?: string } };
  /** The user has declared that what the input lacks does not exist. */
  isComplete: boolean;
  resources: Resources;
  context: PolicyContext;
  bySource: Map<number, InputObject[]>;
  set: number;
  /** This describes the sources that are being added. */
  delivery?: Delivery;
  placeholders: Iterator<CheckedObject, undefined>;
  /** These are the masked spans of the source that was last quoted. */
  secrets?: { bytes: Uint8Array; spans: Span[] };
}

function lastAtOrBefore(subjects: InputObject[], position: number): InputObject | undefined {
  return subjects[Math.max(0, firstWhere(subjects, (subject) => subject.position > position) - 1)];
}

export class ForeignChecker extends Supervisor {
  readonly #admissionRules: unknown;
  readonly #masker: () => Reader;
  #run!: Run;

  constructor(
    module: PolicyModule,
    pack: PolicyModule,
    private readonly listed: ListedPolicy,
    private readonly config: Config,
  ) {
    super(module, pack, `the policy ${module.catalogue.policy}`);
    this.#masker = once(() => new Checker(pack));
    this.#admissionRules = metadataOf(module).rules;
  }

  async requireOwnSettings(given: ModuleSettings): Promise<void> {
    const complaint = this.#settingsComplaint(given);
    if (complaint === undefined) return;
    const { settings, path } = this.listed;
    const hint = settings ? "" : "; give it some under policies in wardpack.yaml";
    const message = `${this.module.label} refuses ${settings ? "its settings" : "to run without settings"}: ${complaint}${hint}`;
    if (!path) throw new UserError(message);
    throw await settingsError(this.config.document, [{ message, path: settings ? `${path}/settings` : path }]);
  }

  /** A policy that is turned off is not asked. */
  #settingsComplaint({ settings, options }: ModuleSettings): string | undefined {
    this.begin(settings, options);
    if (!this.#run.isOn) return undefined;
    const unanswered: Unanswered = {};
    const nothing = { apiVersion: "", kind: "", namespace: "", name: "" };
    try {
      const hostCall = this.#run.context.hostCallFor(0, nothing, unanswered);
      const complaint = settingsVerdict(new WapcGuest(this.module, hostCall), this.listed.settings ?? {});
      if (complaint === undefined || !unanswered.refused) return complaint && shortened(complaint, 2000);
      this.breakdown = `could not check its settings without ${shortened(unanswered.refused, 300)}`;
    } catch (error) {
      this.breakDown(error, "checking its settings");
    }
    return undefined;
  }

  override async evaluate(policy: ModuleSettings, sets: InputSet[], options: EvaluationOptions): Promise<Results> {
    const results = await super.evaluate(policy, sets, options);
    const subjects = [...this.#run.bySource.values()].flat();
    if (subjects.length > 0 && !subjects.some((subject) => this.#coveredIn(subject)))
      results.notes.push(
        `${this.subject} saw no object, since the rules in its metadata cover none of the input's kinds`,
      );
    return results;
  }

  override begin(settingsJson: string, optionsJson: string): Start {
    const [settings, options] = [JSON.parse(settingsJson), JSON.parse(optionsJson)];
    const { policy, rules } = this.module.catalogue;
    const start = super.begin(settingsJson, JSON.stringify({ ...options, foreign: rules[0] }));
    for (const problem of start.problems)
      if (problem.path.startsWith(`/rules/${policy}/`)) problem.message += "; its settings go under policies";
    this.#run = {
      isOn: !this.breakdown && super.running().length > 0,
      options,
      isComplete: settings.complete === true && !(settings.elsewhere?.length > 0) && !options.unseen,
      resources: new Resources(),
      context: new PolicyContext(declaredKinds(this.module), options.cluster),
      bySource: new Map(),
      set: 0,
      placeholders: checkedObjects({ results: () => super.results(false) }),
    };
    return start;
  }

  override running(): string[] {
    return this.#run.isOn ? super.running() : [];
  }

  override define(bytes: Uint8Array): Reading {
    for (const { status, text } of this.toJson(bytes)) {
      const value = status === "read" ? JSON.parse(text) : undefined;
      for (const item of Array.isArray(value?.items) ? value.items : [value]) {
        if (typeof item?.apiVersion === "string") this.#run.resources.notice(item, JSON.stringify(item));
      }
    }
    return super.define(bytes);
  }

  override nextSet(): void {
    super.nextSet();
    this.#run.set++;
  }

  override describe(delivery: string): void {
    this.#run.delivery = delivery ? JSON.parse(delivery) : undefined;
  }

  override add(source: number, bytes: Uint8Array): Reading {
    const reading = super.add(source, bytes);
    const { isOn, set, bySource, resources, context } = this.#run;
    if (!isOn || reading.objects === 0) return reading;
    const added = this.objects(source).map((object, index, all) => {
      const old = previousIn(this.#run.delivery?.previous, object.object);
      const previous = old === true ? object.json : old ? JSON.stringify(old) : undefined;
      return { ...object, set, bytes, previous, end: all[index + 1]?.position ?? bytes.length };
    });
    if (!this.isBackground) bySource.set(source, added);
    context.describe(set, this.#run.delivery);
    for (const subject of added) {
      resources.notice(subject.object, subject.json);
      context.add(set, subject.object, subject.json);
    }
    return reading;
  }

  override observe(bytes: Uint8Array): void {
    super.observe(bytes);
    const { context, set } = this.#run;
    for (const object of JSON.parse(Buffer.from(bytes).toString()).items) context.observe(set, object);
  }

  override questions(): Question[] {
    return [...super.questions(), ...this.#run.context.questions.values()];
  }

  /** Each batch has one object, so that progress shows. */
  override results(): CheckedObject[] | undefined {
    const checked = this.#run.isOn ? this.#run.placeholders.next().value : undefined;
    if (!checked) return undefined;
    const [placeholder] = checked.findings;
    const subject = placeholder && lastAtOrBefore(this.#run.bySource.get(checked.source) ?? [], placeholder.span.start);
    if (!subject) return [];
    const findings = this.#judge(subject, placeholder);
    const hasVerdict = findings.some(({ rule }) => rule === placeholder.rule);
    const ignores = checked.ignores.map((ignore) => ({ ...ignore, isUsed: ignore.isUsed && hasVerdict }));
    return [{ ...checked, findings, ignores }];
  }

  /** Gives the object, or else the pod that it will make, if the policy's rules cover that. */
  #coveredIn(subject: InputObject): Creation | undefined {
    const { resources, options } = this.#run;
    const isCovered = ({ object }: Creation, operation?: string): boolean =>
      covers(this.#admissionRules, resources.of(object), operation);
    if (isCovered(subject, subject.previous && "UPDATE")) return subject;
    // Admission lets the workload itself in, and the pods of a live one are judged in their own right.
    const pod = options.admission ? undefined : podOf(subject);
    return pod && isCovered(pod) && !(options.cluster && isStored(subject)) ? pod : undefined;
  }

  #judge(subject: InputObject, { rule, severity, ignoredBy }: GuestFinding): GuestFinding[] {
    const run = this.#run;
    const covered = this.#coveredIn(subject);
    if (!covered || this.failures.skipsNext()) return [];
    const { object, json } = covered;
    const resource = run.resources.of(object);
    const span = firstKeyOf(subject.bytes, subject.position);
    const redacted = (text: string): string => this.#redacted(subject, text);
    const namespace = object.namespace || (run.options.cluster?.namespace ?? "");
    const creation = creationOf({ ...object, namespace }, json, resource);
    const request = covered === subject && subject.previous ? asUpdate(creation, object, subject.previous) : creation;
    const unanswered: Unanswered = {};
    const fail = (reason: string): GuestFinding[] => {
      const told = unanswered.refused ? `asked for ${shortened(unanswered.refused, 300)}` : reason;
      return this.failures.record(subject.object, span, redacted(told));
    };
    const missing = (): string | undefined => (run.isComplete && run.set === 0 ? undefined : unanswered.missing);
    let reply: PolicyReply;
    try {
      const payload = jsonForPolicy({ request, settings: this.listed.settings ?? {} });
      const hostCall = run.context.hostCallFor(subject.set, object, unanswered);
      // As in policy-server, each request gets a new instance, so that no verdict depends on an earlier one.
      const ask = (): PolicyReply => replyTo(new WapcGuest(this.module, hostCall), payload);
      reply = this.failures.attempt((seconds) => withinTime(this.module.label, seconds, ask));
    } catch (error) {
      const reason = reasonOf(error, redacted);
      return fail(
        unanswered.missing ? `${reason}, having found no ${shortened(unanswered.missing, 300)} in the input` : reason,
      );
    }
    if (unanswered.refused) return fail("");
    if (!reply.accepted && reply.code === INTERNAL_ERROR && !missing())
      return fail(reasonOf(new Error(reply.message ?? `code ${INTERNAL_ERROR}`), redacted));
    const remarks = remarksOn(reply, {
      severity,
      sent: () => JSON.parse(jsonForPolicy(request.object)),
      isNamespaceAssumed: resource.isNamespaced && namespace === "",
      missing: missing(),
      redacted,
    });
    return remarks.map((remark) => {
      const message = covered === subject ? remark.message : `for its pods, ${remark.message}`;
      return { ...remark, message, rule, ignoredBy, path: "", span, fix: undefined };
    });
  }

  /** A policy may quote any value of the object. */
  #redacted({ bytes, position, end, json }: InputObject, text: string): string {
    const run = this.#run;
    const source = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    if (run.secrets?.bytes !== bytes) run.secrets = { bytes, spans: maskedIn(this.#masker(), source) };
    const own = spansIn(run.secrets.spans, { start: position, end });
    const masked = own.map((span) => ({ start: Math.max(0, span.start - position), end: span.end - position }));
    return withoutSecrets(text, source.subarray(position, end), masked, json);
  }
}
