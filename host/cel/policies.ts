/** Evaluates the expressions of ValidatingAdmissionPolicies. The module decides what their results come to. */

import { orElse } from "../util/errors.ts";
import { isMap } from "../util/values.ts";
import { type AdmittedJson, type Path, Reads, readAdmitted } from "./admitted.ts";
import type { Answer } from "./answer.ts";
import { answerFor } from "./failures.ts";
import { compile } from "./program.ts";
import { known, Unevaluable } from "./values.ts";

interface Question {
  object: AdmittedJson;
  oldObject: AdmittedJson;
  namespaceObject: AdmittedJson;
  request: AdmittedJson;
  evaluations: { spec: Record<string, unknown>; params: AdmittedJson }[];
}

type Entry = Record<string, unknown>;
type Scope = Record<string, unknown>;

/** Each list has an answer for each entry of the policy's list. An annotation holds if it can be computed. */
interface Answers
  extends Record<"matchConditions" | "validations" | "auditAnnotations", (Answer & { lastRead?: Path })[]> {
  /** An expression asked for a field that a missing CRD may have a default for. */
  readsAbsentField: boolean;
}

/** The policy may be one that the server would refuse. */
function entriesOf(list: unknown): Entry[] {
  return Array.isArray(list) ? list.map((entry) => (isMap(entry) ? entry : {})) : [];
}

function run(expression: unknown, scope: Scope): unknown {
  return known(compile(String(expression)).run(scope));
}

/** A variable is computed when it is first read, and sees only those before it. */
function withVariables(declared: Entry[], scope: Scope, reads: Reads): Scope {
  const results = new Map<number, { value?: unknown; error?: unknown; last?: Path }>();
  const before = (end: number): Scope => {
    const indexOf = (name: string): number => declared.findIndex((entry, index) => index < end && entry.name === name);
    const get = (name: string): unknown => {
      const index = indexOf(name);
      if (index < 0) throw new Unevaluable("it reads a variable that is not declared");
      if (!results.has(index)) results.set(index, compute(index));
      const { value, error, last } = results.get(index) ?? {};
      reads.last = last ?? reads.last;
      if (error) throw error;
      return value;
    };
    return { ...scope, variables: Object.assign(new Map(), { get, has: (name: string) => indexOf(name) >= 0 }) };
  };
  const compute = (index: number): { value?: unknown; error?: unknown; last?: Path } => {
    const earlier = reads.last;
    try {
      const value = run(declared[index]?.expression, before(index));
      return { value, last: reads.last === earlier ? undefined : reads.last };
    } catch (error) {
      return { error, last: reads.last };
    }
  };
  return before(declared.length);
}

function answerOne(entry: Entry, scope: Scope, reads: Reads): Answer & { lastRead?: Path } {
  reads.last = undefined;
  try {
    const result = run(entry.expression ?? entry.valueExpression, scope);
    if (result === true || "valueExpression" in entry) return { holds: true };
    if (result !== false) return { reason: "an expression gives neither true nor false" };
    const lastRead = reads.last;
    const { hasMissedField } = reads;
    // The server, too, falls back on the plain message if the expression fails.
    const message = entry.messageExpression ? orElse(() => run(entry.messageExpression, scope), undefined) : undefined;
    reads.hasMissedField = hasMissedField;
    return { holds: false, lastRead, message: typeof message === "string" ? message : undefined };
  } catch (error) {
    return { ...answerFor(error), lastRead: reads.last };
  }
}

export function answerPolicies(question: Question): Answers[] {
  const reads = new Reads();
  const shared = {
    object: readAdmitted(question.object, reads, []),
    oldObject: readAdmitted(question.oldObject, reads),
    request: readAdmitted(question.request, reads),
  };
  const namespaceObject = readAdmitted(question.namespaceObject, reads);
  return question.evaluations.map(({ spec, params }) => {
    reads.hasMissedField = false;
    const given = { ...shared, params: readAdmitted(params, reads) };
    const answersTo = (list: unknown, scope: Scope) => entriesOf(list).map((entry) => answerOne(entry, scope, reads));
    const variables = entriesOf(spec.variables);
    // The server does not show the namespace to a condition.
    const matchConditions = answersTo(
      spec.matchConditions,
      withVariables(variables, { ...given, namespaceObject: null }, reads),
    );
    const applies = matchConditions.every((answer) => !("holds" in answer) || answer.holds);
    const scope = withVariables(variables, { ...given, namespaceObject }, reads);
    return {
      matchConditions,
      validations: applies ? answersTo(spec.validations, scope) : [],
      auditAnnotations: applies ? answersTo(spec.auditAnnotations, scope) : [],
      readsAbsentField: reads.hasMissedField,
    };
  });
}
