/** Writes the text and the JSON of `status`. */

import { objectLabel } from "../../model/identity.ts";
import { jsonText } from "../../report/json-text.ts";
import { type Colours, wrapped } from "../../report/terminal.ts";
import { qualifiedKind } from "../../util/api-version.ts";
import { groupedBy } from "../../util/lists.ts";
import { printable } from "../../util/printable.ts";
import { counted } from "../../util/words.ts";
import type { ClusterClient } from "../client/client.ts";
import type { Scope } from "../client/scope.ts";
import {
  isBookkeeping,
  isCounted,
  type Member,
  overallSummary,
  type ReadFailure,
  type Stack,
  type Summary,
} from "./stack.ts";

const WIDTH = 100;
const STATUS_WIDTH = "Terminating".length;

export interface StatusResult {
  stacks: Stack[];
  /** The cluster is absent if the kubeconfig or the credentials failed. */
  cluster?: Pick<ClusterClient, "context" | "server">;
  timedOut: boolean;
}

/** Returns words such as `present, healthy, 3/3 ready`. */
export function summaryText({ presence, health, ready, total }: Summary): string {
  if (health === null) return presence;
  return `${presence}, ${health === "unknown" ? "health unknown" : health}, ${ready}/${total} ready`;
}

function painted(summary: Summary, colours: Colours): string {
  const isBad = summary.presence === "absent" || summary.health === "unhealthy";
  return (summary.health === "healthy" ? colours.green : isBad ? colours.red : colours.yellow)(summaryText(summary));
}

function memberLines(member: Member, colours: Colours): string[] {
  const { isJudged, verdict } = member;
  if (!isJudged || !verdict || verdict.status === "Current") return [];
  const status = (verdict.status === "Failed" ? colours.red : colours.yellow)(verdict.status.padEnd(STATUS_WIDTH));
  return [`  ${status}  ${printable(`${objectLabel(member)}: ${verdict.reason}`)}`];
}

/** Hundreds of kinds may fail for one cause, which is then said once. */
function unreadLines(unread: ReadFailure[]): string[] {
  const byCause = groupedBy(unread, ({ error }) => (error.reason === "forbidden" ? error.summary : error.message));
  return [...byCause].flatMap(([cause, items]) => {
    const names = items.map(({ name = "the cluster" }) => name).sort();
    if (items.length === 1) return [printable(`  could not read ${names[0]}: ${items[0]?.error.message}`)];
    const rows = wrapped(printable(names.join(", ")), WIDTH - 4).map((row) => `    ${row}`);
    return [printable(`  could not read ${counted(items.length, "kind")}: ${cause}`), ...rows];
  });
}

/** Names the kinds that were read and could not be judged, as `--exclude-kind` takes them. */
function unjudgedKinds({ members, unread }: Stack): string[] {
  const wasRead = (member: Member): boolean =>
    !unread.some(({ apiVersion, kind }) => apiVersion === member.apiVersion && kind === member.kind);
  const unjudged = members.filter(
    (member) => member.isJudged && member.verdict?.status === "Unknown" && wasRead(member),
  );
  return [...new Set(unjudged.map((member) => qualifiedKind(member).split("/").reverse().join(".")))];
}

function advice(stack: Stack): string[] {
  const { members, unread } = stack;
  const unjudged = unjudgedKinds(stack);
  const reasons = new Set(unread.filter(({ apiVersion }) => apiVersion).map(({ error }) => error.reason));
  const lines = [
    unjudged.length > 0 &&
      `help: check that the operator runs; if it reports no health, add --exclude-kind ${unjudged.join(",")}`,
    members.length > 0 &&
      members.every(isBookkeeping) &&
      "note: only what Kubernetes makes for a Service or a workload matched; those are gone, or lack the labels",
    reasons.has("forbidden")
      ? "help: allow these to be listed, or narrow with -n, --namespaced-only, --exclude-kind or --exclude-group"
      : reasons.has("unavailable") && "help: leave out an API that holds nothing of the stack with --exclude-group",
  ];
  return lines.flatMap((line) => (line ? `  ${printable(line)}` : []));
}

export function* statusAsText({ stacks }: StatusResult, colours: Colours): Generator<string> {
  for (const stack of stacks) {
    const size = stack.members.length > 0 ? ` (${counted(stack.members.length, "object")})` : "";
    yield `${colours.bold(printable(stack.selector))}: ${painted(stack, colours)}${size}\n`;
    const members = stack.members.flatMap((member) => memberLines(member, colours));
    for (const line of [...members, ...unreadLines(stack.unread), ...advice(stack)]) yield `${line}\n`;
  }
  if (stacks.length === 1) return;
  const healthy = stacks.filter(({ health }) => health === "healthy").length;
  yield `\n${healthy} of ${stacks.length} stacks ${healthy === 1 ? "is" : "are"} healthy.\n`;
}

function memberAsJson(member: Member): object {
  const { apiVersion, kind, namespace, name, isJudged, verdict } = member;
  const judgement = isJudged ? (verdict ?? { status: "Current" }) : { status: null };
  return { apiVersion, kind, namespace, name, ...judgement, counted: isCounted(member) };
}

export function statusAsJson({ stacks, cluster, timedOut }: StatusResult, scope: Scope): string {
  const report = {
    version: 1,
    ...overallSummary(stacks),
    timedOut,
    context: cluster?.context,
    server: cluster?.server,
    scope,
    stacks: stacks.map(({ members, unread, ...summary }) => ({
      ...summary,
      objects: members.map(memberAsJson),
      unread: unread.map(({ apiVersion, kind, error: { reason, message } }) => ({ apiVersion, kind, reason, message })),
    })),
  };
  return `${jsonText(report)}\n`;
}
