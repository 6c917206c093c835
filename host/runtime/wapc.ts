/** Implements the host's side of waPC, as Kubewarden speaks it. */
import { causeOf, UserError } from "../util/errors.ts";
import { inMib, LARGEST_MESSAGE, LimitError, withinTime } from "./limits.ts";
import { otherKindOfPolicy } from "./metadata.ts";
import type { PolicyModule } from "./module.ts";
import { GuestExit, WASI_MODULE, wasiImports } from "./wasi.ts";

/** Answers a call from the guest, or throws the error that the guest is to see. */
export type HostCall = (namespace: string, operation: string, payload: string) => string;

/** The guest trapped, or reported an error. */
export class GuestError extends Error {}

/** The guest failed, or was stopped, before it could be called. */
export class StartError extends UserError {
  /** `reason` completes a sentence that starts with "it". */
  constructor(
    label: string,
    readonly reason: string,
  ) {
    super(`${label} ${reason}`);
  }
}

interface GuestExports {
  memory: WebAssembly.Memory;
  __guest_call(operationSize: number, payloadSize: number): number;
  _start?(): void;
  wapc_init?(): void;
}

export const refuseHostCall: HostCall = (namespace, operation) => {
  if (namespace === "tracing") return "";
  throw new Error(`Policy has not been granted access to the '${namespace}/${operation}' host capability`);
};

const NOTHING: Buffer = Buffer.alloc(0);

/** Throws unless Kubewarden could link and call it. None of its code is run. */
export function requireWapc(module: PolicyModule): void {
  const other = otherKindOfPolicy(module);
  if (other) throw new UserError(`${module.label} is ${other}, and wardpack runs only waPC policies; kwctl can run it`);
  const unlinked = WebAssembly.Module.imports(module.compiled).find(
    ({ module, name, kind }) =>
      kind !== "function" || !(module === WASI_MODULE || (module === "wapc" && WAPC_IMPORTS.test(name))),
  );
  if (unlinked)
    throw new UserError(`${module.label} imports ${unlinked.module}.${unlinked.name}, which is not part of waPC`);
  const exported = WebAssembly.Module.exports(module.compiled).map(({ name, kind }) => `${kind} ${name}`);
  if (!exported.includes("memory memory") || !exported.includes("function __guest_call"))
    throw new UserError(`${module.label} is not a waPC policy: it must export memory and __guest_call`);
}

const WAPC_IMPORTS = /^__(guest_(request|response|error)|host_(call|(response|error)(_len)?)|console_log)$/;

/** A foreign policy gets an instance for each object, and is inspected only for the first. */
const inspected = new WeakSet<PolicyModule>();

/** This is one instance of a module. Its start and `call` keep to the module's limits; direct calls of `exports` do not. */
export class WapcGuest {
  exports!: GuestExports & WebAssembly.Exports;
  #request = { operation: NOTHING, payload: NOTHING };
  #reply: { response?: string; error?: string } = {};
  #hostResult = { response: NOTHING, error: NOTHING };

  /** `print` gets what the module writes to standard output and error, which is otherwise dropped. */
  constructor(
    private readonly module: PolicyModule,
    hostCall: HostCall = refuseHostCall,
    print?: (text: string) => void,
  ) {
    if ((module.limits || !module.file) && !inspected.has(module)) requireWapc(module);
    inspected.add(module);
    const wasi = wasiImports(() => this.exports.memory, print);
    const imports: WebAssembly.Imports = { wapc: this.#imports(hostCall), [WASI_MODULE]: wasi };
    try {
      this.#withinLimits(() => {
        this.exports = new WebAssembly.Instance(module.compiled, imports).exports as typeof this.exports;
        this.#start();
        this.exports.wapc_init?.();
      });
    } catch (error) {
      const reason =
        error instanceof LimitError ? `${error.reason}, while starting` : `failed to start: ${causeOf(error)}`;
      throw new StartError(module.label, reason);
    }
  }

  /** Throws a `GuestError` or a `LimitError`. */
  call(operation: string, payload: string | Uint8Array = ""): string {
    this.#request = { operation: Buffer.from(operation), payload: Buffer.from(payload) };
    this.#reply = {};
    let succeeded: number;
    try {
      succeeded = this.#withinLimits(() =>
        this.exports.__guest_call(this.#request.operation.length, this.#request.payload.length),
      );
    } catch (error) {
      throw error instanceof LimitError ? error : new GuestError(causeOf(error));
    }
    if (succeeded === 1 && this.#reply.response !== undefined) return this.#reply.response;
    throw new GuestError(this.#reply.error ?? "the module gave no reply");
  }

  #withinLimits<T>(work: () => T): T {
    const { label, limits } = this.module;
    if (!limits) return work();
    try {
      return withinTime(label, limits.seconds, work);
    } catch (error) {
      // A module that is refused more memory traps like any other. An allocator that doubles is refused past the half.
      const size = this.exports?.memory.buffer.byteLength ?? 0;
      if (error instanceof LimitError || size < limits.memory / 2) throw error;
      throw new LimitError(label, "memory", `ran out of memory, whose limit is ${inMib(limits.memory)}`);
    }
  }

  #start(): void {
    try {
      this.exports._start?.();
    } catch (error) {
      if (!(error instanceof GuestExit && error.status === 0)) throw error;
    }
  }

  #read(address: number, size: number): string {
    const { label, limits } = this.module;
    if (limits && size >>> 0 > LARGEST_MESSAGE)
      throw new LimitError(label, "size", `was stopped for a message of more than ${inMib(LARGEST_MESSAGE)}`);
    return Buffer.from(this.exports.memory.buffer, address >>> 0, size >>> 0).toString();
  }

  #write(bytes: Uint8Array, address: number): void {
    new Uint8Array(this.exports.memory.buffer).set(bytes, address >>> 0);
  }

  #imports(hostCall: HostCall): Record<string, (...values: never[]) => unknown> {
    return {
      __guest_request: (operation: number, payload: number) => {
        this.#write(this.#request.operation, operation);
        this.#write(this.#request.payload, payload);
      },
      __guest_response: (address: number, size: number) => {
        this.#reply.response = this.#read(address, size);
      },
      __guest_error: (address: number, size: number) => {
        this.#reply.error = this.#read(address, size);
      },
      __host_call: (...ranges: number[]) => {
        const text = (index: number): string => this.#read(ranges[index * 2] ?? 0, ranges[index * 2 + 1] ?? 0);
        const [namespace, operation, payload] = [text(1), text(2), text(3)];
        try {
          this.#hostResult = { response: Buffer.from(hostCall(namespace, operation, payload)), error: NOTHING };
          return 1;
        } catch (error) {
          this.#hostResult = { response: NOTHING, error: Buffer.from(causeOf(error)) };
          return 0;
        }
      },
      __host_response_len: () => this.#hostResult.response.length,
      __host_response: (address: number) => this.#write(this.#hostResult.response, address),
      __host_error_len: () => this.#hostResult.error.length,
      __host_error: (address: number) => this.#write(this.#hostResult.error, address),
      __console_log: () => {},
    };
  }
}
