/**
 * Runs a user's own wardpack module. It gets the whole input, as one of the pack does. If that fails it gets each
 * document alone, which shows where it fails and keeps its findings about the rest.
 */

import { checkedObjects } from "../model/checker.ts";
import type { InputSet } from "../model/input.ts";
import type { CheckedObject, Reading, Span, Start } from "../model/records.ts";
import type { Results } from "../model/results.ts";
import { type EvaluationOptions, evaluateWith, type ModuleSettings } from "../pipeline/evaluate.ts";
import { Checker } from "../runtime/checker.ts";
import { inMib, LimitError, withinTime } from "../runtime/limits.ts";
import type { PolicyModule } from "../runtime/module.ts";
import { GuestError, type HostCall, StartError } from "../runtime/wapc.ts";
import { UserError } from "../util/errors.ts";
import { reasonOf } from "./failures.ts";
import { firstKeyOf, Supervisor } from "./supervisor.ts";

/** A call may have to go through all the input, so it gets another second for every so many bytes. */
const BYTES_A_SECOND = 2 ** 21;

/** No document may be blamed for what is in another one. */
const ALONE = { elsewhere: [{ kinds: ["*"] }], complete: false };

function isFailure(error: unknown): boolean {
  return error instanceof LimitError || error instanceof GuestError || error instanceof StartError;
}

/** Each method of the result throws a `LimitError` or a `GuestError` rather than loop or trap. */
function guarded(checker: Checker, seconds: number): Checker {
  const { label, limits } = checker.module;
  let bytes = 0;
  const call = (method: (...values: unknown[]) => unknown, values: unknown[]): unknown => {
    for (const value of values) if (value instanceof Uint8Array) bytes += value.length;
    try {
      return withinTime(label, seconds + Math.floor(bytes / BYTES_A_SECOND), () => method.apply(checker, values));
    } catch (error) {
      if (error instanceof UserError) throw error;
      const limit = inMib(limits?.memory ?? 0);
      const hint = /unreachable/.test(String(error)) ? ` (an abort, or more than ${limit} of memory)` : "";
      throw new GuestError(`${(error as Error).message}${hint}`);
    }
  };
  return new Proxy(checker, {
    get(target, key) {
      const member = Reflect.get(target, key);
      return typeof member === "function" ? (...values: unknown[]) => call(member, values) : member;
    },
  });
}

interface SourceDocument {
  source: number;
  bytes: Uint8Array;
  /** The document starts at this byte of the source. */
  offset: number;
  delivery: string;
}

function shifted({ start, end }: Span, offset: number): Span {
  return { start: start + offset, end: end + offset };
}

export class UserChecker extends Supervisor {
  #start = { settings: "{}", options: "{}" };
  #documents: SourceDocument[] = [];
  #definitions: Uint8Array[] = [];
  #next = 0;
  #delivery = "";
  /** An instance is dropped when it fails. */
  #instance: Checker | undefined;
  #hasFailedAlone = false;

  constructor(
    module: PolicyModule,
    private readonly pack: PolicyModule,
    private readonly hostCall: HostCall,
  ) {
    super(module, pack, `the module ${module.label}`);
  }

  override async evaluate(policy: ModuleSettings, sets: InputSet[], options: EvaluationOptions): Promise<Results> {
    let reason = "";
    try {
      if (!this.breakdown) return await evaluateWith(this.#guest(), policy, sets, options);
    } catch (error) {
      if (!isFailure(error)) throw error;
      this.#instance = undefined;
      reason = reasonOf(error);
    }
    const results = await super.evaluate(policy, sets, options);
    if (this.breakdown) return results;
    const outcome = "it was then given each document alone, so its rules saw no other objects";
    results.errors.push({
      file: this.module.label,
      message: `the module ${this.#hasFailedAlone ? "failed" : reason} on the whole input; ${outcome}`,
    });
    results.rules.clear();
    return results;
  }

  override begin(settings: string, options: string): Start {
    const start = super.begin("{}", "{}");
    [this.#start, this.#documents, this.#definitions, this.#next] = [{ settings, options }, [], [], 0];
    this.#delivery = "";
    try {
      return this.breakdown ? start : this.#guest().begin(settings, options);
    } catch (error) {
      if (!isFailure(error)) throw error;
      this.breakDown(error, "reading its settings");
      return start;
    }
  }

  override define(bytes: Uint8Array): Reading {
    this.#definitions.push(bytes);
    return super.define(bytes);
  }

  override describe(delivery: string): void {
    this.#delivery = delivery;
  }

  override add(source: number, bytes: Uint8Array): Reading {
    for (const { status, span } of this.breakdown || this.isBackground ? [] : this.toJson(bytes)) {
      if (status === "read")
        this.#documents.push({
          source,
          bytes: bytes.subarray(span.start, span.end),
          offset: span.start,
          delivery: this.#delivery,
        });
    }
    return super.add(source, bytes);
  }

  override results(identities: boolean): CheckedObject[] | undefined {
    const document = this.#documents[this.#next++];
    if (!document) return undefined;
    if (this.failures.skipsNext()) return [];
    try {
      return this.failures.attempt((seconds) => this.#checkAlone(document, identities, seconds));
    } catch (error) {
      if (!isFailure(error)) throw error;
      [this.#instance, this.#hasFailedAlone] = [undefined, true];
      return this.#blame(document, reasonOf(error));
    }
  }

  override running(): string[] {
    return [];
  }

  #guest(seconds = this.seconds): Checker {
    this.#instance ??= new Checker(this.module, this.hostCall);
    return guarded(this.#instance, seconds);
  }

  #checkAlone(
    { source, bytes, offset, delivery }: SourceDocument,
    identities: boolean,
    seconds: number,
  ): CheckedObject[] {
    const guest = this.#guest(seconds);
    guest.begin(JSON.stringify({ ...JSON.parse(this.#start.settings), ...ALONE }), this.#start.options);
    for (const definition of this.#definitions) guest.define(definition);
    if (delivery) guest.describe(delivery);
    guest.add(source, bytes);
    const moved = <T extends { span: Span }>(item: T): T => ({ ...item, span: shifted(item.span, offset) });
    return [...checkedObjects(guest, identities)].map((each) => ({
      ...each,
      findings: each.findings.map(moved),
      ignores: each.ignores.map(moved),
    }));
  }

  /** The items of a List are one document, so any of them may be the cause. */
  #blame({ source, bytes, offset }: SourceDocument, reason: string): CheckedObject[] {
    const reader = new Checker(this.pack);
    reader.begin("{}", "{}");
    reader.add(source, bytes);
    const objects = reader.objects(source);
    return objects.map(({ object, position }) => {
      const span = shifted(firstKeyOf(bytes, position), offset);
      const told = objects.length > 1 ? `${reason}, on one of the objects of this List` : reason;
      return { source, object, findings: this.failures.record(object, span, told), ignores: [] };
    });
  }
}
