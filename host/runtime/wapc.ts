/** The host's side of waPC, as Kubewarden speaks it. */
import { causeOf, UserError } from "../errors.ts";
import type { PolicyModule } from "./module.ts";
import { GuestExit, WASI_MODULE, wasiImports } from "./wasi.ts";

/** Answers a call from the guest, or throws the error that the guest is to see. */
export type HostCall = (namespace: string, operation: string, payload: string) => string;

/** The guest trapped, or reported an error. */
export class GuestError extends Error {}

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

/** One instance of a module. */
export class WapcGuest {
  readonly exports: GuestExports & WebAssembly.Exports;
  #request = { operation: NOTHING, payload: NOTHING };
  #reply: { response?: string; error?: string } = {};
  #hostResult = { response: NOTHING, error: NOTHING };

  constructor(module: PolicyModule, hostCall: HostCall = refuseHostCall) {
    const wapc = this.#imports(hostCall);
    const wanted = WebAssembly.Module.imports(module.compiled);
    const wasi = wasiImports(
      wanted.filter((entry) => entry.module === WASI_MODULE).map(({ name }) => name),
      () => this.exports.memory,
    );
    const imports: WebAssembly.Imports = { wapc, [WASI_MODULE]: wasi };
    const foreign = wanted.find((entry) => !imports[entry.module]?.[entry.name]);
    if (foreign)
      throw new UserError(`${module.label} imports ${foreign.module}.${foreign.name}, which is not part of waPC`);
    try {
      this.exports = new WebAssembly.Instance(module.compiled, imports).exports as typeof this.exports;
      this.#start();
      this.exports.wapc_init?.();
    } catch (error) {
      throw new UserError(`${module.label} failed to start: ${causeOf(error)}`);
    }
    if (!this.exports.memory || !this.exports.__guest_call) {
      throw new UserError(`${module.label} is not a waPC policy: it must export memory and __guest_call`);
    }
  }

  call(operation: string, payload: string | Uint8Array = ""): string {
    this.#request = { operation: Buffer.from(operation), payload: Buffer.from(payload) };
    this.#reply = {};
    let succeeded: number;
    try {
      succeeded = this.exports.__guest_call(this.#request.operation.length, this.#request.payload.length);
    } catch (error) {
      throw new GuestError(causeOf(error));
    }
    if (succeeded === 1 && this.#reply.response !== undefined) return this.#reply.response;
    throw new GuestError(this.#reply.error ?? "the module gave no reply");
  }

  #start(): void {
    try {
      this.exports._start?.();
    } catch (error) {
      if (!(error instanceof GuestExit && error.status === 0)) throw error;
    }
  }

  #read(address: number, size: number): string {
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
        try {
          this.#hostResult = { response: Buffer.from(hostCall(text(1), text(2), text(3))), error: NOTHING };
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
