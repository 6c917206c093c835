/** Writes to standard output and error directly, since Node's streams for them take a tenth of a short run to load. */
import { fstatSync, writeSync } from "node:fs";
import { untilReady } from "../system/until-ready.ts";
import { causeOf, errorCode, UserError } from "../util/errors.ts";

export class StandardStream {
  #terminal: NodeJS.WriteStream | null | undefined;
  #isClosed = false;

  constructor(private readonly descriptor: 1 | 2) {}

  get isTTY(): boolean {
    return this.#asTerminal() !== null;
  }

  get columns(): number {
    return this.#asTerminal()?.columns ?? 0;
  }

  /** Waits for a slow reader. Gives false once the reader has gone, as `head` does, which changes no verdict. */
  write(text: string | Uint8Array): boolean {
    const terminal = this.#asTerminal();
    if (terminal) terminal.write(text);
    else if (!this.#isClosed) this.#pour(typeof text === "string" ? Buffer.from(text) : text);
    return !this.#isClosed;
  }

  #pour(bytes: Uint8Array): void {
    try {
      for (let at = 0; at < bytes.length; ) at += untilReady(() => writeSync(this.descriptor, bytes, at));
    } catch (error) {
      this.#isClosed = true;
      // When standard error fails there is nowhere left to say so.
      if (this.descriptor === 1 && errorCode(error) !== "EPIPE")
        throw new UserError(`cannot write the output: ${causeOf(error)}`);
    }
  }

  #asTerminal(): NodeJS.WriteStream | null {
    if (this.#terminal !== undefined) return this.#terminal;
    const isDevice = fstatSync(this.descriptor).isCharacterDevice();
    const stream = isDevice ? process[this.descriptor === 1 ? "stdout" : "stderr"] : undefined;
    this.#terminal = stream?.isTTY ? stream.on("error", () => {}) : null;
    return this.#terminal;
  }
}

export const standardOutput = new StandardStream(1);
export const standardError = new StandardStream(2);
