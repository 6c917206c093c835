/** Runs a Kubewarden policy that wardpack did not build as if it were a module with one rule. */

import { type Config, settingsError } from "../config/config.ts";
import type { ListedPolicy } from "../config/policy-list.ts";
import { maskedIn, spansIn } from "../document/masked-spans.ts";
import { type RuleEntry, rulesInGroup, SEVERITIES, type Severity } from "../model/catalogue.ts";
import type { Reader } from "../model/checker.ts";
import type { InputSet } from "../model/input.ts";
import type {
  AddedObject,
  Gap,
  GuestIgnore,
  Question,
  Reading,
  ReviewedFinding,
  ReviewedObject,
  Span,
  Start,
} from "../model/records.ts";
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
import { type Doubts, Neighbours } from "./neighbours.ts";
import { type Creation, isStored, podOf } from "./pod-template.ts";
import { withoutSecrets } from "./redact.ts";
import { covers, creationOf, Resources } from "./request.ts";
import { isWellFormed, severityOf, standInFor, writtenSeverity } from "./stand-in.ts";
import { jsonForPolicy } from "./stored-form.ts";
import { headOf, Supervisor } from "./supervisor.ts";
import { remarksOn } from "./verdict.ts";

const INTERNAL_ERROR = 500;

interface Subject extends AddedObject {
  source: number;
  set: number;
  bytes: Uint8Array;
  /** Where the next object of the source starts. */
  end: number;
  /** Absent where the stand-in is silent. */
  ignores?: GuestIgnore[];
}

/** What `begin` starts anew. */
class Round {
  readonly resources = new Resources();
  readonly subjects: Subject[] = [];
  readonly bySource = new Map<number, Subject[]>();
  set = 0;
  next = 0;
  covered = 0;
  /** Where `check --cluster` puts an object that names no namespace. */
  namespace = "";
  hasCluster = false;
  isAdmission = false;
  secrets?: { bytes: Uint8Array; spans: Span[] };

  constructor(
    readonly severity: Severity | undefined,
    readonly isComplete: boolean,
    readonly neighbours: Neighbours,
  ) {}
}

function lastAtOrBefore(subjects: Subject[], position: number): Subject | undefined {
  return subjects[Math.max(0, firstWhere(subjects, (subject) => subject.position > position) - 1)];
}

export class ForeignChecker extends Supervisor {
  protected failures: Failures;
  readonly #rule: RuleEntry;
  readonly #admissionRules: unknown;
  #round = new Round(undefined, false, new Neighbours([]));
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
    if (!severityOf(this.#rule, JSON.parse(settings), JSON.parse(options))) return undefined;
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
    const { subjects, covered } = this.#round;
    if (subjects.length > 0 && covered === 0)
      results.notes.push(
        `${this.subject} saw no object, since the rules in its metadata cover none of the input's kinds`,
      );
    return results;
  }

  override begin(settingsJson: string, optionsJson: string): Start {
    const [settings, options] = [JSON.parse(settingsJson), JSON.parse(optionsJson)];
    const { name } = this.#rule;
    const start = super.begin(...standInFor(this.#rule, settings, options));
    if (![...SEVERITIES, "off"].includes(writtenSeverity(this.#rule, settings) as string)) {
      const message = `rules.${name}: expected off, info, warning or error; its settings go under policies`;
      start.problems.push({ message, path: `/rules/${name}` });
    }
    const severity = this.breakdown ? undefined : severityOf(this.#rule, settings, options);
    const isComplete = settings.complete === true && !(settings.elsewhere?.length > 0);
    this.#round = new Round(severity, isComplete, new Neighbours(declaredKinds(this.module), options.cluster));
    this.#round.namespace = options.cluster?.namespace ?? "";
    this.#round.hasCluster = options.cluster !== undefined;
    this.#round.isAdmission = options.admission === true;
    this.failures = this.#newFailures();
    return start;
  }

  override running(): string[] {
    return this.#round.severity ? [this.#rule.name] : [];
  }

  override define(bytes: Uint8Array): Reading {
    for (const { status, text } of this.toJson(bytes)) {
      const value = status === "read" ? JSON.parse(text) : undefined;
      for (const item of Array.isArray(value?.items) ? value.items : [value]) {
        if (typeof item?.apiVersion === "string") this.#round.resources.notice(item, JSON.stringify(item));
      }
    }
    return super.define(bytes);
  }

  override nextSet(): void {
    super.nextSet();
    this.#round.set++;
  }

  override add(source: number, bytes: Uint8Array): Reading {
    const reading = super.add(source, bytes);
    const { severity, set, subjects, bySource, resources, neighbours } = this.#round;
    if (!severity || reading.objects === 0) return reading;
    const added = this.objects(source).map((object, index, all) => {
      return { ...object, source, set, bytes, end: all[index + 1]?.position ?? bytes.length };
    });
    bySource.set(source, added);
    for (const subject of added) {
      if (!this.isBackground) subjects.push(subject);
      resources.notice(subject.object, subject.json);
      neighbours.add(set, subject.object, subject.json);
    }
    return reading;
  }

  override observe(bytes: Uint8Array): void {
    super.observe(bytes);
    const { neighbours, set } = this.#round;
    for (const object of JSON.parse(Buffer.from(bytes).toString()).items) neighbours.observe(set, object);
  }

  override questions(): Question[] {
    return [...super.questions(), ...this.#round.neighbours.questions.values()];
  }

  /** One object at a time, so that progress shows. */
  override review(): ReviewedObject[] | undefined {
    const round = this.#round;
    if (!round.severity) return undefined;
    if (round.next === 0) this.#askStandIn();
    const subject = round.subjects[round.next++];
    if (!subject) return undefined;
    const findings = this.#judge(subject, round.severity);
    const ignores = (subject.ignores ?? []).map((ignore) => ({ ...ignore, isUsed: false }));
    const ignoredBy = ignores.findIndex((ignore) => this.#isNamedBy(ignore));
    for (const finding of findings) {
      if (ignoredBy < 0 || finding.rule !== this.#rule.name) continue;
      finding.ignoredBy = ignoredBy;
      (ignores[ignoredBy] as GuestIgnore).isUsed = true;
    }
    return [{ source: subject.source, object: subject.object, findings, ignores }];
  }

  override gaps(): Gap[] {
    return [];
  }

  #newFailures(): Failures {
    return new Failures(this.subject, this.module.limits?.seconds ?? 0);
  }

  #askStandIn(): void {
    for (let batch = super.review(false); batch; batch = super.review(false)) {
      for (const { source, object, findings, ignores = [] } of batch) {
        const subject = findings[0] && lastAtOrBefore(this.#round.bySource.get(source) ?? [], findings[0].span.start);
        // The objects of an OpenShift Template are no subjects.
        if (subject?.object.kind === object.kind) subject.ignores = ignores;
      }
    }
  }

  /** A verdict is about the whole object, so an annotation for one container does not hide it. */
  #isNamedBy({ name, isOwn, path }: GuestIgnore): boolean {
    const isNamed = name === this.#rule.name || rulesInGroup([this.#rule], name).length > 0;
    return isNamed && isOwn && path.endsWith("/wardpack~1ignore");
  }

  /** The object, or else the pod that it will make, if the policy's rules cover that. */
  #coveredIn(subject: Subject): Creation | undefined {
    const { resources, isAdmission, hasCluster } = this.#round;
    const isCovered = ({ object }: Creation): boolean => covers(this.#admissionRules, resources.of(object));
    if (isCovered(subject)) return subject;
    // Admission lets the workload itself in, and the pods of a live one are judged in their own right.
    const pod = isAdmission ? undefined : podOf(subject);
    return pod && isCovered(pod) && !(hasCluster && isStored(subject)) ? pod : undefined;
  }

  #judge(subject: Subject, severity: Severity): ReviewedFinding[] {
    const round = this.#round;
    const covered = this.#coveredIn(subject);
    if (!covered) return [];
    const { object, json } = covered;
    const resource = round.resources.of(object);
    round.covered++;
    const isExempt = !subject.ignores && isWellFormed(subject.json);
    if (isExempt || this.failures.passesOver()) return [];

    const span = headOf(subject.bytes, subject.position);
    const redacted = (text: string): string => this.#redacted(subject, text);
    const namespace = object.namespace || round.namespace;
    const request = creationOf({ ...object, namespace }, json, resource);
    const doubts: Doubts = {};
    const fail = (deed: string): ReviewedFinding[] =>
      this.failures.record(
        subject.object,
        span,
        redacted(doubts.refused ? `asked for ${shortened(doubts.refused, 300)}` : deed),
      );
    const lacking = (): string | undefined => (round.isComplete && round.set === 0 ? undefined : doubts.lacking);
    let reply: PolicyReply;
    try {
      const payload = jsonForPolicy({ request, settings: this.#settings });
      const hostCall = round.neighbours.hostCallFor(subject.set, object, doubts);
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
      return { ...remark, message, rule: this.#rule.name, path: "", span, fix: undefined };
    });
  }

  /** A policy may quote any value of the object. */
  #redacted({ bytes, position, end, json }: Subject, text: string): string {
    const round = this.#round;
    const source = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    if (round.secrets?.bytes !== bytes) round.secrets = { bytes, spans: maskedIn(this.#masker(), source) };
    const own = spansIn(round.secrets.spans, { start: position, end });
    const masked = own.map((span) => ({ start: Math.max(0, span.start - position), end: span.end - position }));
    return withoutSecrets(text, source.subarray(position, end), masked, json);
  }
}
