/** Puts a sample to policy-server, and judges the reply. */
import { type Agent, type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import type { AdmissionResponse } from "../../host/runtime/admission.ts";
import { LOOPBACK } from "../../test/support/servers.ts";
import type { Sample } from "./workload.ts";

/** The API server's default for a webhook. */
const TIMEOUT_MS = 10_000;

export type Outcome = "right" | "wrong verdict" | "trap" | "time-out" | "failed request";

function outcomeOf({ deniedBy }: Sample, uid: string, response: AdmissionResponse): Outcome {
  const { message = "", code } = response.status ?? {};
  if (code === 500) return message.includes("allowed execution time") ? "time-out" : "trap";
  const isRight = deniedBy ? !response.allowed && message.includes(`${deniedBy}: `) : response.allowed;
  return isRight && response.uid === uid ? "right" : "wrong verdict";
}

export async function ask(agent: Agent, port: number, sample: Sample, uid: string): Promise<Outcome> {
  const start = `{"apiVersion":"admission.k8s.io/v1","kind":"AdmissionReview","request":{"uid":"${uid}",`;
  const body = Buffer.concat([Buffer.from(start), sample.fields, Buffer.from("}")]);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const target = { host: LOOPBACK, port, path: `/validate/${sample.policy}`, method: "POST" };
  try {
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      request({ ...target, agent, signal, headers: { "content-type": "application/json" } }, resolve)
        .on("error", reject)
        .end(body);
    });
    const answer = await text(reply);
    return reply.statusCode === 200 ? outcomeOf(sample, uid, JSON.parse(answer).response) : "failed request";
  } catch {
    return signal.aborted ? "time-out" : "failed request";
  }
}
