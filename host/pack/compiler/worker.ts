/**
 * The thread that workers.ts starts. It is given a policy's name, and answers with its compiled module.
 * A change to any code that it imports empties the cache of modules, so it only compiles.
 */
import { parentPort, workerData as root } from "node:worker_threads";
import { UserError } from "../../util/errors.ts";
import { compile } from "./compile.ts";
import { readPolicies, readRules } from "./pack.ts";
import { requireStart } from "./traps.ts";
import type { WorkerReply } from "./workers.ts";

async function replyTo(name: string): Promise<WorkerReply> {
  try {
    const policy = readPolicies(root, readRules(root)).find((each) => each.name === name);
    if (!policy) throw new UserError(`the policy ${name} was removed during the build`);
    const compiled = await compile(root, policy, "release");
    requireStart(compiled);
    return { wasm: compiled.wasm, favoursSize: policy.favoursSize, texts: compiled.sources.texts };
  } catch (error) {
    if (error instanceof UserError) return { refusal: error.message };
    throw error;
  }
}

parentPort?.on("message", async (name: string) => parentPort?.postMessage(await replyTo(name)));
