/** Runs one module over the sets of inputs. */

import { causeOf, UserError } from "../errors.ts";
import type { Input, InputSet, Origin } from "../input/inputs.ts";
import { SourceText } from "../input/source-text.ts";
import { excerptOf } from "../report/excerpt.ts";
import type { Progress } from "../report/progress.ts";
import { SEVERITIES, type Severity } from "../runtime/catalogue.ts";
import type { Checker, Gap, GuestIgnore, ObjectName, ReviewedObject, Span } from "../runtime/checker.ts";
import type { PolicyModule } from "../runtime/module.ts";
import { defineAll } from "./crd/define.ts";
import { recordGap } from "./crd/gaps.ts";
import type { DefinitionSource } from "./crd/sources.ts";
import { addDocuments, type Part } from "./documents.ts";
import { bareReason } from "./ignores/directive.ts";
import { maskedSpansOf } from "./masked-spans.ts";
import { type Finding, hiddenBy, type Place, Results } from "./results.ts";
import { recordRenderedTroubles, recordTroubles } from "./troubles.ts";

/** What a run calls: a module's own exports, or a component's bindings. */
export type RunnableChecker = Pick<
  Checker,
  "begin" | "add" | "takesDefinitions" | "define" | "nextSet" | "review" | "running" | "gaps"
> &
  Partial<Pick<Checker, "observe" | "questions">> & { module: Pick<PolicyModule, "label"> };

/** A module, and the JSON that its `begin` takes. */
export interface ConfiguredPolicy<C extends RunnableChecker = Checker> {
  checker: C;
  settings: string;
  options: string;
}

export interface CheckOptions {
  /** Whether the report shows code for findings of this severity. */
  wantsExcerpt(severity: Severity): boolean;
  /** Whether findings need `stablePath`, as baselines and fingerprints do. */
  wantsStablePaths?: boolean;
  progress?: Progress;
  /** What the progress line calls an input, if not a file. */
  inputNoun?: string;
  /** CRDs beyond those of the input. */
  definitions?: DefinitionSource[];
  /** What is known of a cluster: the options of that name in checker.wit, and Lists of its objects. */
  cluster?: { options: object; objects: Buffer[] };
}

interface OpenFile {
  input: Input;
  text: SourceText;
  parts: Part[];
}

class Run {
  readonly results = new Results();
  /** For each written object, how many a rendering has made of it: in this set, and at most in any. */
  readonly #copies = new Map<string, { set: number; here: number; most: number }>();
  #set = 0;
  readonly #byId: { file: OpenFile; part: Part }[] = [];
  readonly #checker: RunnableChecker;
  readonly #failing: readonly Severity[];

  constructor(
    { checker, settings, options }: ConfiguredPolicy<RunnableChecker>,
    private readonly wants: CheckOptions,
  ) {
    const cluster = wants.cluster?.options;
    const { failOn } = checker.begin(settings, cluster ? JSON.stringify({ ...JSON.parse(options), cluster }) : options);
    this.#checker = checker;
    this.results.rules = new Set(checker.running());
    this.#failing = failOn ? SEVERITIES.slice(SEVERITIES.indexOf(failOn)) : [];
  }

  nextSet(): void {
    this.#checker.nextSet();
    this.#set++;
  }

  async add(input: Input): Promise<void> {
    const { rendered } = input;
    if (!rendered) this.results.files++;
    let text: SourceText;
    try {
      text = new SourceText(input.file, input.read());
    } catch (error) {
      this.results.errors.push({ file: input.file, message: `cannot read it: ${causeOf(error)}` });
      return;
    }
    const added = await addDocuments(this.#checker, text.bytes, this.#byId.length);
    if (!rendered) {
      this.results.objects += added.objects;
      if (added.troubles.length > 0 || added.objects === 0) recordTroubles(this.results, text, added, input);
    } else if (rendered.identity !== undefined) {
      this.#countRendered(rendered.identity, added.objects);
      recordRenderedTroubles(this.results, input.file, added);
    }
    if (added.objects === 0) return;
    const file = { input, text, parts: added.parts };
    for (const part of added.parts) this.#byId.push({ file, part });
  }

  record({ source, object, findings, ignores = [] }: ReviewedObject): void {
    const { file, part } = this.#byId[source] as { file: OpenFile; part: Part };
    const named = { ...object, namespace: object.namespace || undefined, name: object.name || undefined };
    const { input } = file;
    const { rendered } = input;
    for (const found of findings) {
      const { rule, severity, message, help, path, stablePath, detail, value, fix } = found;
      const ignore = found.ignoredBy === undefined ? undefined : ignores[found.ignoredBy];
      const span = part.toFile(found.span);
      const place: (Place & Partial<Origin>) | undefined = rendered
        ? rendered.trace(object, found, this.wants.wantsExcerpt(severity))
        : this.#place(file, span, severity);
      if (!place) continue;
      const finding: Finding = {
        rule,
        severity,
        message,
        help,
        file: place.file,
        line: place.line,
        column: place.column,
        object: named,
        path,
        stablePath,
        detail,
        value,
        written: rendered ? undefined : { text: file.text, parts: file.parts, span },
        fix: fix && part.misquotes?.(found.span, fix.patch) ? undefined : fix,
        excerpt: place.excerpt,
        renderings: rendered && [rendered.by],
        writtenName: place.writtenName,
        input,
        fails: this.#failing.includes(severity),
        fault: place.fault,
      };
      if (ignore) this.results.hidden.push(hiddenBy(finding, { by: "annotation", reason: bareReason(ignore.reason) }));
      else this.results.findings.push(finding);
    }
    for (const ignore of ignores) {
      if (ignore.isOwn) this.#recordAnnotation(file, part, object, ignore);
    }
  }

  #recordAnnotation({ input, text }: OpenFile, part: Part, object: ObjectName, ignore: GuestIgnore): void {
    const { name, path, span, isUsed } = ignore;
    const place = input.rendered
      ? input.rendered.trace(
          object,
          { rule: "", severity: "info", message: "", help: "", path, span, fix: undefined },
          false,
        )
      : { file: text.file, ...text.position(part.toFile(span).start) };
    if (!place) return;
    const { file, line, column } = place;
    this.results.annotations.push({
      by: "annotation",
      object,
      file,
      line,
      column,
      name,
      reason: bareReason(ignore.reason),
      isUsed,
    });
  }

  recordGap(gap: Gap): void {
    const { file, part } = this.#byId[gap.source] as { file: OpenFile; part: Part };
    // The lines of rendered text are not the file's.
    const position = file.input.rendered ? {} : file.text.position(part.toFile(gap.span).start);
    recordGap(this.results, gap, { file: file.input.file, ...position });
  }

  #countRendered(identity: string, objects: number): void {
    const { set, here, most } = this.#copies.get(identity) ?? { set: this.#set, here: 0, most: 0 };
    const now = (set === this.#set ? here : 0) + objects;
    this.results.objects += Math.max(0, now - most);
    this.#copies.set(identity, { set: this.#set, here: now, most: Math.max(most, now) });
  }

  #place(file: OpenFile, span: Span, severity: Severity): Place {
    const { line, column } = file.text.position(span.start);
    if (!this.wants.wantsExcerpt(severity)) return { file: file.text.file, line, column };
    const { text, parts } = file;
    return { file: text.file, line, column, excerpt: () => excerptOf(text, span, maskedSpansOf(parts)) };
  }
}

function* reviewedObjects(checker: RunnableChecker, stablePaths: boolean): Generator<ReviewedObject> {
  for (let batch = checker.review(stablePaths); batch; batch = checker.review(stablePaths)) yield* batch;
}

export async function checkWith(
  policy: ConfiguredPolicy<RunnableChecker>,
  sets: InputSet[],
  options: CheckOptions,
): Promise<Results> {
  const check = new Run(policy, options);
  let doing = "reading the CRDs";
  try {
    check.results.errors = await defineAll(policy.checker, options.definitions ?? []);
    for (const [setIndex, inputs] of sets.entries()) {
      if (setIndex > 0) check.nextSet();
      for (const [index, input] of inputs.entries()) {
        doing = `reading ${input.file}`;
        const noun = options.inputNoun ?? (input.rendered ? "object" : "file");
        options.progress?.show(() => `Reading ${noun} ${index + 1} of ${inputs.length}`);
        await check.add(input);
      }
    }
    doing = "reading the cluster's objects";
    for (const objects of options.cluster?.objects ?? []) policy.checker.observe?.(objects);
    doing = "checking the objects";
    for (const object of reviewedObjects(policy.checker, options.wantsStablePaths ?? false)) {
      check.record(object);
      options.progress?.show(
        () => `Checking ${check.results.objects} objects: ${check.results.findings.length} findings so far`,
      );
    }
    for (const gap of policy.checker.gaps()) check.recordGap(gap);
    check.results.questions = policy.checker.questions?.() ?? [];
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    throw new UserError(
      `the module ${policy.checker.module.label} crashed or ran out of memory while ${doing}: ${error.message}`,
    );
  }
  return check.results;
}
