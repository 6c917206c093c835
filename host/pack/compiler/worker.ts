/** The thread that workers.ts starts. It is given a policy's name, and answers with its module. */
import { parentPort, workerData as root } from "node:worker_threads";
import { UserError } from "../../errors.ts";
import { buildModule } from "./build.ts";
import { readPolicies, readRules } from "./pack.ts";
import type { Outcome } from "./workers.ts";

async function outcomeOf(name: string): Promise<Outcome> {
  try {
    const policy = readPolicies(root, readRules(root)).find((each) => each.name === name);
    if (!policy) throw new UserError(`the policy ${name} was removed during the build`);
    return { wasm: await buildModule(root, policy, "release") };
  } catch (error) {
    if (error instanceof UserError) return { refusal: error.message };
    throw error;
  }
}

parentPort?.on("message", async (name: string) => parentPort?.postMessage(await outcomeOf(name)));
