/**
 * Calls the functions of assembly/component/checker.wit on a core module. jco's bindings do the
 * same for the component, but take several times as long to load.
 */
import { CRD_ROUTES } from "../crd/host-calls.ts";
import { UserError } from "../errors.ts";
import { SEVERITIES, type Severity } from "./catalogue.ts";
import type { PolicyModule } from "./module.ts";
import { routed } from "./router.ts";
import { type HostCall, refuseHostCall, WapcGuest } from "./wapc.ts";

export const CHECKER_INTERFACE = "wardpack:policy/checker@1.0.0";

/** Byte offsets into a source. */
export interface Span {
  start: number;
  end: number;
}

export interface ObjectName {
  apiVersion: string;
  kind: string;
  namespace: string;
  name: string;
}

export interface GuestFinding {
  rule: string;
  severity: Severity;
  message: string;
  help: string;
  path: string;
  span: Span;
  fix: { safe: boolean; patch: string } | undefined;
}

export interface CheckedObject {
  source: number;
  object: ObjectName;
  findings: GuestFinding[];
}

/** One name in an ignore annotation. */
export interface GuestIgnore {
  name: string;
  reason: string;
  isOwn: boolean;
  path: string;
  span: Span;
  isUsed: boolean;
}

export interface ReviewedFinding extends GuestFinding {
  stablePath?: string;
  /** An index into the object's ignores. */
  ignoredBy?: number;
}

export interface ReviewedObject extends CheckedObject {
  findings: ReviewedFinding[];
  ignores?: GuestIgnore[];
}

export interface AddedObject {
  object: ObjectName;
  position: number;
  json: string;
}

const STATUSES = ["read", "unsure", "refused", "malformed", "other"] as const;

export interface GuestDocument {
  status: (typeof STATUSES)[number];
  span: Span;
  position: number;
  text: string;
}

export interface Reading {
  objects: number;
  remarks: GuestDocument[];
}

const GAP_CAUSES = ["no-schema", "unusable-definition", "unevaluated"] as const;

export interface Gap {
  cause: (typeof GAP_CAUSES)[number];
  text: string;
  objects: number;
  source: number;
  object: ObjectName;
  path: string;
  span: Span;
}

export interface Question {
  kind: string;
  /** Empty for all. */
  namespace: string;
}

export interface SettingsProblem {
  message: string;
  path: string;
}

export interface Start {
  problems: SettingsProblem[];
  failOn: Severity | undefined;
}

/** Reads consecutive fields of the canonical ABI, all of which take whole words here. */
class Fields {
  constructor(
    private readonly memory: Buffer,
    private address: number,
  ) {}

  word(): number {
    this.address += 4;
    return this.memory.readUInt32LE(this.address - 4);
  }

  string(): string {
    const start = this.word();
    return this.memory.toString("utf16le", start, start + this.word() * 2);
  }

  span(): Span {
    return { start: this.word(), end: this.word() };
  }

  list<T>(readItem: (fields: Fields) => T): T[] {
    const items = new Fields(this.memory, this.word());
    const list: T[] = [];
    for (let count = this.word(); count > 0; count--) list.push(readItem(items));
    return list;
  }
}

function readDocument(fields: Fields): GuestDocument {
  const status = STATUSES[fields.word()] as GuestDocument["status"];
  return { status, span: fields.span(), position: fields.word(), text: fields.string() };
}

const MOST_SHARED_TEXTS = 10_000;
const sharedTexts = new Map<string, string>();

/** The findings of a large input say the same things many times over, so one copy is kept. */
function shared(text: string): string {
  const known = sharedTexts.get(text);
  if (known !== undefined) return known;
  if (sharedTexts.size === MOST_SHARED_TEXTS) sharedTexts.clear();
  sharedTexts.set(text, text);
  return text;
}

function readFix(fields: Fields): GuestFinding["fix"] {
  const isPresent = fields.word() === 1;
  const fix = { safe: fields.word() === 1, patch: shared(fields.string()) };
  return isPresent ? fix : undefined;
}

function readFinding(fields: Fields): GuestFinding {
  return {
    rule: shared(fields.string()),
    severity: SEVERITIES[fields.word()] as Severity,
    message: shared(fields.string()),
    help: shared(fields.string()),
    path: shared(fields.string()),
    span: fields.span(),
    fix: readFix(fields),
  };
}

function readObjectName(fields: Fields): ObjectName {
  return { apiVersion: fields.string(), kind: fields.string(), namespace: fields.string(), name: fields.string() };
}

function readCheckedObject(fields: Fields): CheckedObject {
  return {
    source: fields.word(),
    object: readObjectName(fields),
    findings: fields.list(readFinding),
  };
}

function readReviewedFinding(fields: Fields): ReviewedFinding {
  const finding: ReviewedFinding = readFinding(fields);
  finding.stablePath = shared(fields.string()) || undefined;
  const [isIgnored, index] = [fields.word() === 1, fields.word()];
  finding.ignoredBy = isIgnored ? index : undefined;
  return finding;
}

function readIgnore(fields: Fields): GuestIgnore {
  return {
    name: fields.string(),
    reason: fields.string(),
    isOwn: fields.word() === 1,
    path: fields.string(),
    span: fields.span(),
    isUsed: fields.word() === 1,
  };
}

function readReviewedObject(fields: Fields): ReviewedObject {
  return {
    source: fields.word(),
    object: readObjectName(fields),
    findings: fields.list(readReviewedFinding),
    ignores: fields.list(readIgnore),
  };
}

function readGap(fields: Fields): Gap {
  return {
    cause: GAP_CAUSES[fields.word()] as Gap["cause"],
    text: fields.string(),
    objects: fields.word(),
    source: fields.word(),
    object: readObjectName(fields),
    path: fields.string(),
    span: fields.span(),
  };
}

function readReading(fields: Fields): Reading {
  return { objects: fields.word(), remarks: fields.list(readDocument) };
}

type Export = (...values: number[]) => number;

/** One instance of a module, checking one set of files at a time. */
export class Checker {
  readonly #exports: WapcGuest["exports"];
  #view: Buffer = Buffer.alloc(0);

  constructor(
    readonly module: PolicyModule,
    hostCall: HostCall = refuseHostCall,
  ) {
    this.#exports = new WapcGuest(module, routed(CRD_ROUTES, hostCall)).exports;
    if (!this.#has("begin")) {
      throw new UserError(`${module.label} does not export ${CHECKER_INTERFACE}; "wardpack run" takes any waPC policy`);
    }
  }

  begin(settings: string, options: string): Start {
    return this.#call("begin", [...this.#text(settings), ...this.#text(options)], (fields) => {
      const problems = fields.list((problem) => ({ message: problem.string(), path: problem.string() }));
      const option = fields.word();
      return { problems, failOn: option & 1 ? SEVERITIES[option >> 8] : undefined };
    });
  }

  add(source: number, bytes: Uint8Array): Reading {
    return this.#call("add", [source, ...this.#bytes(bytes)], readReading);
  }

  /** False for a module that was built before `define` and `gaps` existed. */
  get takesDefinitions(): boolean {
    return this.#has("define");
  }

  define(bytes: Uint8Array): Reading {
    return this.#call("define", this.#bytes(bytes), readReading);
  }

  observe(bytes: Uint8Array): void {
    if (this.#has("observe")) this.#call("observe", this.#bytes(bytes), () => {});
  }

  questions(): Question[] {
    if (!this.#has("questions")) return [];
    return this.#call("questions", [], (fields) =>
      fields.list((item) => ({ kind: item.string(), namespace: item.string() })),
    );
  }

  nextSet(): void {
    this.#call("next-set", [], () => {});
  }

  next(): CheckedObject[] | undefined {
    return this.#call("next", [], (fields) => (fields.word() === 1 ? fields.list(readCheckedObject) : undefined));
  }

  /** A module that was built before `review` existed knows no annotations. */
  review(stablePaths: boolean): ReviewedObject[] | undefined {
    if (!this.#has("review")) return this.next();
    return this.#call("review", [Number(stablePaths)], (fields) =>
      fields.word() === 1 ? fields.list(readReviewedObject) : undefined,
    );
  }

  running(): string[] {
    return this.#has("running") ? this.#call("running", [], (fields) => fields.list((item) => item.string())) : [];
  }

  gaps(): Gap[] {
    return this.takesDefinitions ? this.#call("gaps", [], (fields) => fields.list(readGap)) : [];
  }

  secrets(source: number): Span[] {
    return this.#call("secrets", [source], (fields) => fields.list((item) => item.span()));
  }

  objects(source: number): AddedObject[] {
    return this.#call("objects", [source], (fields) =>
      fields.list((item) => ({ object: readObjectName(item), position: item.word(), json: item.string() })),
    );
  }

  toJson(bytes: Uint8Array): GuestDocument[] {
    return this.#call("to-json", this.#bytes(bytes), (fields) => fields.list(readDocument));
  }

  #has(name: string): boolean {
    return `${CHECKER_INTERFACE}#${name}` in this.#exports;
  }

  get #memory(): Buffer {
    // Growing the memory detaches its buffer, which then is empty.
    if (this.#view.length === 0) this.#view = Buffer.from(this.#exports.memory.buffer);
    return this.#view;
  }

  #allocate(size: number): number {
    return (this.#exports.cabi_realloc as Export)(0, 0, 4, size) >>> 0;
  }

  #bytes(bytes: Uint8Array): number[] {
    const address = this.#allocate(bytes.length);
    this.#memory.set(bytes, address);
    return [address, bytes.length];
  }

  #text(text: string): number[] {
    const address = this.#allocate(text.length * 2);
    this.#memory.write(text, address, text.length * 2, "utf16le");
    return [address, text.length];
  }

  #call<T>(name: string, values: number[], read: (fields: Fields) => T): T {
    const address = (this.#exports[`${CHECKER_INTERFACE}#${name}`] as Export)(...values) >>> 0;
    const result = read(new Fields(this.#memory, address));
    (this.#exports[`cabi_post_${CHECKER_INTERFACE}#${name}`] as Export | undefined)?.(address);
    return result;
  }
}

/** The rest of a set's objects that have findings. */
export function* checkedObjects(checker: Pick<Checker, "next">): Generator<CheckedObject> {
  for (let batch = checker.next(); batch; batch = checker.next()) yield* batch;
}
