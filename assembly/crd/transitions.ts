/** This file holds an update of a custom resource to the rules of its schema that read `oldSelf`. */
import { Report } from "../engine/report";
import { Resource } from "../kubernetes/resource";
import { isEncrypted } from "../schema/built-in";
import { bestVerdict, noteDoubts } from "./check";
import { hasJsonSchema, judgeByJsonSchema } from "./json-schema";

export function checkTransitionRules(resource: Resource, previous: Resource, report: Report): void {
  if (isEncrypted(resource)) return;
  let verdict = bestVerdict(resource, previous, report);
  if (verdict === null && hasJsonSchema(resource)) verdict = judgeByJsonSchema(resource, previous, report);
  if (verdict === null) return;
  noteDoubts(verdict, resource);
  const refused = verdict.transitions.findings;
  for (let i = 0; i < refused.length; i++) report.findings.push(refused[i]);
}
