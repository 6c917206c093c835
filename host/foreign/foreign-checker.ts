/**
 * Runs a Kubewarden policy that wardpack did not build as if it were a module with one rule. `all` applies the settings
 * to that rule, and gives a placeholder finding for each object that the policy is to judge.
 */

import { type Config, settingsError } from "../config/config.ts";
import type { ListedPolicy } from "../config/policy-list.ts";
import { maskedIn, spansIn } from "../document/masked-spans.ts";
import type { RuleEntry } from "../model/catalogue.ts";
import type { Reader } from "../model/checker.ts";
import { checkedObjects } from "../model/checker.ts";
import type { InputSet } from "../model/input.ts";
import type { AddedObject, CheckedObject, GuestFinding, Question, Reading, Span, Start } from "../model/records.ts";
import type { Results } from "../model/results.ts";
import type { EvaluationOptions, ModuleSettings } from "../pipeline/evaluate.ts";
import { type PolicyReply, replyTo, settingsVerdict } from "../runtime/admission.ts";
import { Checker } from "../runtime/checker.ts";
import { withinTime } from "../runtime/limits.ts";
import { declaredKinds, metadataOf } from "../runtime/metadata.ts";
import type { PolicyModule } from "../runtime/module.ts";
import { StartError, WapcGuest } from "../runtime/wapc.ts";
import { UserError } from "../util/errors.ts";
import { firstWhere } from "../util/lists.ts";
import { once } from "../util/once.ts";
import type { Settings } from "../util/values.ts";
import { deedOf, Failures, shortened } from "./failures.ts";
import { type ClusterGaps, type Doubts, Neighbours } from "./neighbours.ts";
import { type Creation, isStored, podOf } from "./pod-template.ts";
import { withoutSecrets } from "./redact.ts";
import { covers, creationOf, Resources } from "./request.ts";
import { jsonForPolicy } from "./stored-form.ts";
import { headOf, Supervisor } from "./supervisor.ts";
import { remarksOn } from "./verdict.ts";

const INTERNAL_ERROR = 500;

interface Subject extends AddedObject {
  set: number;
  bytes: Uint8Array;
  /** Where the next object of the source starts. */
  end: number;
}

/** `begin` starts all of this anew. */
interface Run {
  isOn: boolean;
  options: { admission?: boolean; cluster?: ClusterGaps & { namespace?: string } };
  /** The user has declared that what the input lacks does not exist. */
  isComplete: boolean;
  resources: Resources;
  neighbours: Neighbours;
  bySource: Map<number, Subject[]>;
  set: number;
  placeholders: Iterator<CheckedObject, undefined>;
  /** These are the masked spans of the source that was last quoted. */
  secrets?: { bytes: Uint8Array; spans: Span[] };
}

function lastAtOrBefore(subjects: Subject[], position: number): Subject | undefined {
  return subjects[Math.max(0, firstWhere(subjects, (subject) => subject.position > position) - 1)];
}

export class ForeignChecker extends Supervisor {
  protected failures: Failures;
  readonly #rule: RuleEntry;
  readonly #admissionRules: unknown;
  #run!: Run;
  readonly #settings: Settings;
  readonly #masker: () => Reader;

  constructor(
    module: PolicyModule,
    pack: PolicyModule,
    private readonly listed: ListedPolicy,
    private readonly config: Config,
  ) {
    super(module, pack, `the policy ${module.catalogue.policy}`);
    this.#masker = once(() => new Checker(pack));
    this.#settings = listed.settings ?? {};
    this.#rule = module.catalogue.rules[0] as RuleEntry;
    this.#admissionRules = metadataOf(module).rules;
    this.failures = this.#newFailures();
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
    const doubts: Doubts = {};
    const nothing = { apiVersion: "", kind: "", namespace: "", name: "" };
    try {
      const hostCall = new Neighbours(declaredKinds(this.module)).hostCallFor(0, nothing, doubts);
      const complaint = settingsVerdict(new WapcGuest(this.module, hostCall), this.#settings);
      if (complaint === undefined || !doubts.refused) return complaint && shortened(complaint, 2000);
      this.breakdown = `could not check its settings without ${shortened(doubts.refused, 300)}`;
    } catch (error) {
      this.breakdown = error instanceof StartError ? error.deed : `${deedOf(error)}, while checking its settings`;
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
    const start = super.begin(settingsJson, JSON.stringify({ ...options, foreign: this.#rule }));
    for (const problem of start.problems)
      if (problem.path.startsWith(`/rules/${this.#rule.name}/`)) problem.message += "; its settings go under policies";
    this.#run = {
      isOn: !this.breakdown && super.running().length > 0,
      options,
      isComplete: settings.complete === true && !(settings.elsewhere?.length > 0),
      resources: new Resources(),
      neighbours: new Neighbours(declaredKinds(this.module), options.cluster),
      bySource: new Map(),
      set: 0,
      placeholders: checkedObjects({ results: () => super.results(false) }),
    };
    this.failures = this.#newFailures();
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

  override add(source: number, bytes: Uint8Array): Reading {
    const reading = super.add(source, bytes);
    const { isOn, set, bySource, resources, neighbours } = this.#run;
    if (!isOn || reading.objects === 0) return reading;
    const added = this.objects(source).map((object, index, all) => {
      return { ...object, set, bytes, end: all[index + 1]?.position ?? bytes.length };
    });
    if (!this.isBackground) bySource.set(source, added);
    for (const subject of added) {
      resources.notice(subject.object, subject.json);
      neighbours.add(set, subject.object, subject.json);
    }
    return reading;
  }

  override observe(bytes: Uint8Array): void {
    super.observe(bytes);
    const { neighbours, set } = this.#run;
    for (const object of JSON.parse(Buffer.from(bytes).toString()).items) neighbours.observe(set, object);
  }

  override questions(): Question[] {
    return [...super.questions(), ...this.#run.neighbours.questions.values()];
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

  override gaps(): [] {
    return [];
  }

  #newFailures(): Failures {
    return new Failures(this.subject, this.module.limits?.seconds ?? 0);
  }

  /** The object, or else the pod that it will make, if the policy's rules cover that. */
  #coveredIn(subject: Subject): Creation | undefined {
    const { resources, options } = this.#run;
    const isCovered = ({ object }: Creation): boolean => covers(this.#admissionRules, resources.of(object));
    if (isCovered(subject)) return subject;
    // Admission lets the workload itself in, and the pods of a live one are judged in their own right.
    const pod = options.admission ? undefined : podOf(subject);
    return pod && isCovered(pod) && !(options.cluster && isStored(subject)) ? pod : undefined;
  }

  #judge(subject: Subject, { rule, severity, ignoredBy }: GuestFinding): GuestFinding[] {
    const run = this.#run;
    const covered = this.#coveredIn(subject);
    if (!covered || this.failures.passesOver()) return [];
    const { object, json } = covered;
    const resource = run.resources.of(object);
    const span = headOf(subject.bytes, subject.position);
    const redacted = (text: string): string => this.#redacted(subject, text);
    const namespace = object.namespace || (run.options.cluster?.namespace ?? "");
    const request = creationOf({ ...object, namespace }, json, resource);
    const doubts: Doubts = {};
    const fail = (deed: string): GuestFinding[] =>
      this.failures.record(
        subject.object,
        span,
        redacted(doubts.refused ? `asked for ${shortened(doubts.refused, 300)}` : deed),
      );
    const lacking = (): string | undefined => (run.isComplete && run.set === 0 ? undefined : doubts.lacking);
    let reply: PolicyReply;
    try {
      const payload = jsonForPolicy({ request, settings: this.#settings });
      const hostCall = run.neighbours.hostCallFor(subject.set, object, doubts);
      // As in policy-server, each request gets a new instance, so that no verdict depends on an earlier one.
      const ask = (): PolicyReply => replyTo(new WapcGuest(this.module, hostCall), payload);
      reply = this.failures.attempt((seconds) => withinTime(this.module.label, seconds, ask));
    } catch (error) {
      const deed = error instanceof StartError ? error.deed : deedOf(error, redacted);
      return fail(doubts.lacking ? `${deed}, having found no ${shortened(doubts.lacking, 300)} in the input` : deed);
    }
    if (doubts.refused) return fail("");
    if (!reply.accepted && reply.code === INTERNAL_ERROR && !lacking())
      return fail(deedOf(new Error(reply.message ?? `code ${INTERNAL_ERROR}`), redacted));
    const remarks = remarksOn(reply, {
      severity,
      sent: () => JSON.parse(jsonForPolicy(request.object)),
      isNamespaceAssumed: resource.isNamespaced && namespace === "",
      lacking: lacking(),
      redacted,
    });
    return remarks.map((remark) => {
      const message = covered === subject ? remark.message : `for its pods, ${remark.message}`;
      return { ...remark, message, rule, ignoredBy, path: "", span, fix: undefined };
    });
  }

  /** A policy may quote any value of the object. */
  #redacted({ bytes, position, end, json }: Subject, text: string): string {
    const run = this.#run;
    const source = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    if (run.secrets?.bytes !== bytes) run.secrets = { bytes, spans: maskedIn(this.#masker(), source) };
    const own = spansIn(run.secrets.spans, { start: position, end });
    const masked = own.map((span) => ({ start: Math.max(0, span.start - position), end: span.end - position }));
    return withoutSecrets(text, source.subarray(position, end), masked, json);
  }
}
