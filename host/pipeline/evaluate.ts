/** Runs one module over the sets of inputs. */

import { excerptOf } from "../document/excerpt.ts";
import { maskedSpansOf } from "../document/masked-spans.ts";
import { addDocuments, type FilePart } from "../document/parse.ts";
import { recordParseProblems, textOf } from "../document/parse-problems.ts";
import { bareReason, containerNamedBy } from "../ignores/directive.ts";
import type { RuleNames } from "../ignores/ignore.ts";
import { expiryOf } from "../ignores/kubescape.ts";
import {
  ADMISSION_POLICY_RULE,
  IMMUTABLE_RULE,
  imagePartOf,
  SCHEMA_RULE,
  SEVERITIES,
  type Severity,
} from "../model/catalogue.ts";
import type { CheckerApi, ModuleInfo, Reader } from "../model/checker.ts";
import { checkedObjects } from "../model/checker.ts";
import type { Unseen } from "../model/deployment.ts";
import type { Excerpt } from "../model/excerpt.ts";
import { isInForce } from "../model/expiry.ts";
import { type Input, type InputSet, isAskedAbout } from "../model/input.ts";
import type { Trace } from "../model/origin.ts";
import type { ProgressSink } from "../model/progress.ts";
import type { CheckedObject, Gap, GuestIgnore, ObjectName, Span, Start } from "../model/records.ts";
import { type Mask, maskedFinding, maskedName, maskOf } from "../model/rendered-secrets.ts";
import { type Finding, hiddenBy, type KindCount, Results, type SourceLocation } from "../model/results.ts";
import type { SourceText } from "../model/source-text.ts";
import { type Past, writtenKey } from "../model/update.ts";
import { UserError } from "../util/errors.ts";
import { keysOf } from "../util/json-pointer.ts";
import { once } from "../util/once.ts";
import { type DefinitionSource, defineAll } from "./definitions.ts";
import { unseenOption, withUndeployedApart } from "./deliveries.ts";
import { assignSchemas, type JsonSchemas } from "./json-schemas.ts";

export interface EvaluationOptions {
  /** This tells what a frame must mask, whichever module gave the finding. */
  reader(): Reader;
  /** The findings that a plain report lists get code frames, or info findings too. */
  excerpts?: "listed" | "all";
  /** Findings get `stablePath`, `detail` and `value`, as baselines and fingerprints need. */
  wantsIdentities?: boolean;
  progress?: ProgressSink;
  /** The progress line calls an input by this word, if not a file. */
  inputNoun?: string;
  /** With these, the annotations of a release cover its chart. */
  ruleNames?: RuleNames;
  /** These hold CRDs beyond those of the input. */
  definitions?: DefinitionSource[];
  /** Objects without a CRD get their schemas from here. */
  jsonSchemas?: JsonSchemas;
  /** What could not be rendered may make such objects. */
  unseen?: Unseen[];
  /** This holds the option of that name in checker.wit, and Lists of a cluster's objects. */
  cluster?: { options: object; objects: Buffer[] };
  /** Marks the old findings of one module's results, before the renderings that show each are joined. */
  markOld?(results: Results, policyIndex: number, options: EvaluationOptions): Promise<void>;
}

/** A module's `begin` takes this JSON. */
export interface ModuleSettings {
  settings: string;
  options: string;
}

/** Gives one module's verdicts. A module that is not trusted to finish has an evaluator that supervises it. */
export interface Evaluator {
  readonly module: ModuleInfo;
  /** Has the module check its settings. */
  begin(settings: string, options: string): Start;
  /** Throws if the module has settings of its own, and refuses them. */
  requireOwnSettings?(given: ModuleSettings): Promise<void>;
  evaluate(given: ModuleSettings, sets: InputSet[], options: EvaluationOptions): Promise<Results>;
}

/** An instance holds the whole input and never shrinks, so each evaluation gives its instance up. */
export function trustedEvaluator(module: ModuleInfo, instantiate: () => CheckerApi): Evaluator {
  let unused: CheckerApi | undefined;
  return {
    module,
    begin(settings, options) {
      unused ??= instantiate();
      return unused.begin(settings, options);
    },
    evaluate(...run) {
      const checker = unused ?? instantiate();
      unused = undefined;
      return evaluateWith(checker, ...run);
    },
  };
}

interface OpenFile {
  input: Input;
  /** This is the number of its set. */
  set: number;
  text: SourceText;
  masked(): Span[];
  /** This hides the values of Secrets that were rendered into it. */
  mask(): Mask | undefined;
}

/** A closure made in a method would keep the module's instance, and so its memory, until the report is written. */
function excerptLater({ text, masked }: OpenFile, span: Span): () => Excerpt {
  return () => excerptOf(text, span, masked());
}

function openFile(input: Input, set: number, text: SourceText, parts: FilePart[], reader: () => Reader): OpenFile {
  return {
    input,
    set,
    text,
    masked: once(() => maskedSpansOf(reader(), parts)),
    mask: once(() => maskOf([...(input.rendered?.secrets ?? []), ...(input.oldSecrets ?? [])])),
  };
}

/** An object that an OpenShift Template holds has the past of that, and admission never sees it by itself. */
function pastOf(object: ObjectName, { past }: Input): { past?: Past; isHeld?: boolean } {
  if (!past) return { past: undefined };
  const key = writtenKey(object);
  if (past.has(key)) return { past: past.get(key) };
  return { past: [...past].find(([holder]) => holder.includes('Template"'))?.[1], isHeld: true };
}

class Evaluation {
  readonly results = new Results();
  /** For each written object, this says how many copies of it the current set has. */
  readonly #copies = new Map<string, number>();
  readonly #copiesWithoutSchema = new Map<string, number>();
  #set = 0;
  readonly #byId: { file: OpenFile; part: FilePart }[] = [];
  readonly #checker: CheckerApi;
  #isDescribing = false;
  readonly #isAdmission: boolean;
  readonly #failing: readonly Severity[];
  readonly #imageParts = once(
    () => new Map(this.#checker.module.catalogue.rules.map((rule) => [rule.name, imagePartOf(rule)])),
  );

  constructor(
    checker: CheckerApi,
    { settings, options }: ModuleSettings,
    private readonly wants: EvaluationOptions,
  ) {
    const more = { cluster: wants.cluster?.options, unseen: unseenOption(wants.unseen) };
    const all = more.cluster || more.unseen ? JSON.stringify({ ...JSON.parse(options), ...more }) : options;
    const { failOn } = checker.begin(settings, all);
    this.#checker = checker;
    this.#isAdmission = JSON.parse(options).admission === true;
    this.results.rules = new Set(checker.running());
    this.#failing = failOn ? SEVERITIES.slice(SEVERITIES.indexOf(failOn)) : [];
  }

  nextSet(): void {
    this.#checker.nextSet();
    this.#copies.clear();
    this.#set++;
  }

  async add(input: Input): Promise<void> {
    const { rendered, isContext, delivery } = input;
    // What is wrong with a file that the user did not ask about is not this run's concern.
    const results = isAskedAbout(input) ? this.results : new Results();
    if (!rendered) results.files++;
    const text = textOf(input, results);
    if (!text) return;
    const checker = this.#checker;
    if (delivery || this.#isDescribing) checker.describe(delivery ? JSON.stringify(delivery) : "");
    this.#isDescribing = delivery !== undefined;
    const add: CheckerApi["add"] = (id, bytes) => (isContext ? checker.addContext(id, bytes) : checker.add(id, bytes));
    const added = await addDocuments({ add }, text.bytes, this.#byId.length);
    if (!rendered) results.objects += added.objects;
    else if (rendered.identity !== undefined && !isContext) this.#countRendered(rendered.identity, added.objects);
    for (const problem of added.problems) problem.text = maskOf(rendered?.secrets)?.(problem.text) ?? problem.text;
    recordParseProblems(results, text, added, input);
    if (added.objects === 0) return;
    const file = openFile(input, this.#set, text, added.parts, this.wants.reader);
    for (const part of added.parts) this.#byId.push({ file, part });
  }

  record({ source, object, findings, ignores }: CheckedObject): void {
    const { file, part } = this.#byId[source] as { file: OpenFile; part: FilePart };
    const named = { ...object, namespace: object.namespace || undefined, name: object.name || undefined };
    const { input } = file;
    const { rendered } = input;
    if (input.isContext) return;
    const mask = file.mask();
    const { past, isHeld } = pastOf(object, input);
    for (const found of findings) {
      const { rule, severity, message, help, path, stablePath, detail, value, fix } = found;
      const ignore = found.ignoredBy === undefined ? undefined : ignores[found.ignoredBy];
      const span = part.toFile(found.span);
      if (
        input.delivery?.awaitsVariables &&
        /^[^\n]*\$\{[^\n]*$/.test(file.text.bytes.toString("utf8", span.start, span.end))
      )
        continue;
      const traced: Trace | undefined = rendered
        ? rendered.origin.trace(
            { object, path, rule, message, offset: span.start, imagePart: this.#imageParts().get(rule) },
            this.#wantsExcerpt(severity),
          )
        : this.#place(file, span, severity);
      if (!traced) continue;
      const upgrade = rule === IMMUTABLE_RULE ? past?.upgrade?.locate(this.#wantsExcerpt(severity)) : undefined;
      const place: Trace = upgrade ? { ...traced, excerpt: undefined, ...upgrade } : traced;
      const plain: Finding = {
        rule,
        severity,
        message,
        help,
        file: place.file,
        line: place.line,
        column: place.column,
        object: named,
        path,
        stablePath: stablePath || undefined,
        detail: detail || undefined,
        value: this.wants.wantsIdentities ? value : undefined,
        written: rendered ? undefined : { text: file.text, span, masked: file.masked },
        fix: fix && part.misquotes?.(found.span, fix.patch) ? undefined : fix,
        excerpt: place.excerpt,
        renderings: rendered && [rendered.by],
        writtenName: place.writtenName,
        template: place.template,
        givenAt: place.givenAt,
        input,
        // `failOn` has no say in what the API server denies.
        fails:
          this.#isAdmission && rule === ADMISSION_POLICY_RULE ? severity === "error" : this.#failing.includes(severity),
        sourceKey: place.sourceKey,
        age: isHeld ? "unseen-at-admission" : found.age,
        past,
      };
      const finding = mask ? maskedFinding(plain, mask) : plain;
      if (ignore && !this.#hasExpired(ignore))
        this.results.hidden.push(hiddenBy(finding, { by: "annotation", reason: bareReason(ignore.reason) }));
      else this.results.findings.push(finding);
    }
    for (const ignore of ignores) {
      if (ignore.isOwn || this.#hasExpired(ignore)) this.#recordAnnotation(file, part, object, ignore);
    }
  }

  /** In a cluster a module has no clock, so nothing expires at admission. */
  #hasExpired(ignore: GuestIgnore): boolean {
    return !this.#isAdmission && !isInForce({ expires: expiryOf(ignore) });
  }

  #recordAnnotation({ input, text, mask }: OpenFile, part: FilePart, object: ObjectName, ignore: GuestIgnore): void {
    const { name, path, span, isUsed } = ignore;
    const place = input.rendered
      ? input.rendered.origin.trace({ object, path, rule: "", message: "" }, false)
      : { file: text.file, ...text.position(part.toFile(span).start) };
    if (!place) return;
    const { file, line, column } = place;
    const hide = mask();
    this.results.annotations.push({
      by: "annotation",
      object: hide ? maskedName(object, hide) : object,
      cluster: input.delivery?.cluster?.id,
      container: containerNamedBy(keysOf(path).at(-1) ?? ""),
      file,
      line,
      column,
      name,
      reason: bareReason(ignore.reason),
      expires: expiryOf(ignore),
      isForPeer: !ignore.isOwn,
      isUsed,
    });
  }

  recordGap({ source, span, cause, object, text, objects }: Gap): void {
    const { file, part } = this.#byId[source] as { file: OpenFile; part: FilePart };
    const { results } = this;
    if (cause === "no-schema") {
      this.#countWithoutSchema(file, { apiVersion: object.apiVersion, kind: object.kind, objects });
      return;
    }
    // The lines of rendered text are not the file's.
    const position = file.input.rendered ? {} : file.text.position(part.toFile(span).start);
    const place: SourceLocation = { file: file.input.file, ...position };
    const rule = cause === "unevaluated-policy" ? ADMISSION_POLICY_RULE : SCHEMA_RULE;
    if (cause === "unusable-definition") results.errors.push({ ...place, message: text });
    else results.skipped.push({ file: place.file, line: place.line, reason: text, rule, objects });
  }

  /** Counts as `add` does, so that the two numbers can be compared. */
  #countWithoutSchema({ input: { rendered }, set }: OpenFile, count: KindCount): void {
    if (!rendered) this.results.kindsWithoutSchema.push(count);
    if (rendered?.identity === undefined) return;
    const key = JSON.stringify([rendered.identity, count.kind]);
    const objects = (this.#copiesWithoutSchema.get(set + key) ?? 0) + count.objects;
    this.#copiesWithoutSchema.set(set + key, objects);
    const most = this.results.renderedWithoutSchema;
    if (objects > (most.get(key)?.objects ?? 0)) most.set(key, { ...count, objects });
  }

  inputOf(source: number): Input {
    return (this.#byId[source] as { file: OpenFile }).file.input;
  }

  #countRendered(identity: string, objects: number): void {
    const copies = (this.#copies.get(identity) ?? 0) + objects;
    this.#copies.set(identity, copies);
    this.results.countCopies(identity, copies);
  }

  #wantsExcerpt(severity: Severity): boolean {
    const { excerpts } = this.wants;
    return excerpts === "all" || (excerpts === "listed" && (severity !== "info" || this.#failing.includes(severity)));
  }

  #place(file: OpenFile, span: Span, severity: Severity): SourceLocation {
    const { line, column } = file.text.position(span.start);
    if (!this.#wantsExcerpt(severity)) return { file: file.text.file, line, column };
    return { file: file.text.file, line, column, excerpt: excerptLater(file, span) };
  }
}

export async function evaluateWith(
  checker: CheckerApi,
  given: ModuleSettings,
  sets: InputSet[],
  options: EvaluationOptions,
): Promise<Results> {
  const check = new Evaluation(checker, given, options);
  let doing = "reading the CRDs";
  try {
    check.results.errors = await defineAll(checker, options.definitions ?? []);
    for (const [setIndex, inputs] of withUndeployedApart(sets).entries()) {
      if (setIndex > 0) check.nextSet();
      for (const [index, input] of inputs.entries()) {
        doing = `reading ${input.file}`;
        const noun = options.inputNoun ?? (input.rendered ? "object" : "file");
        options.progress?.show(() => `Reading ${noun} ${index + 1} of ${inputs.length}`);
        await check.add(input);
      }
    }
    doing = "reading the cluster's objects";
    for (const objects of options.cluster?.objects ?? []) checker.observe(objects);
    doing = "reading the schemas";
    if (options.jsonSchemas)
      await assignSchemas(checker, options.jsonSchemas, (id) => check.inputOf(id), check.results);
    doing = "checking the objects";
    for (const object of checkedObjects(checker, options.wantsIdentities)) {
      check.record(object);
      options.progress?.show(
        () => `Checking ${check.results.objects} objects: ${check.results.findings.length} findings so far`,
      );
    }
    for (const gap of checker.gaps()) check.recordGap(gap);
    check.results.questions = checker.questions();
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    throw new UserError(
      `the module ${checker.module.label} crashed or ran out of memory while ${doing}: ${error.message}`,
    );
  }
  return check.results;
}
