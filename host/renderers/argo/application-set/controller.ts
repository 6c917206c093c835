/** Stands in for the ApplicationSet controller. Its output is the Applications, which are then followed like any others. */

import { SourceNode } from "../../../document/node.ts";
import { derived, fieldsOf, highlightOf, nodeAt } from "../../../render/derived.ts";
import { nameOf, type RenderedObject } from "../../../render/objects.ts";
import {
  type Blocked,
  blockedOutcome,
  type Controller,
  type Deployed,
  faultAt,
  labelOf,
  type Outcome,
  type Site,
  unrenderedAt,
} from "../../gitops/controller.ts";
import { inheriting, unknownsIn } from "../../gitops/unknowns.ts";
import { sourcesOf } from "../application.ts";
import { Filler } from "./filler.ts";
import { generate, kindsIn, MOST_SETS, tooMany } from "./generators.ts";
import { blockedBy, type ParameterSet, Stop } from "./parameters.ts";
import type { Run } from "./run.ts";
import { applicationOf, overridden } from "./template.ts";

/** The API server takes only a DNS subdomain for the name of a custom resource. */
const NAME = /^(?=.{1,253}$)[a-z\d](?:[-a-z\d]*[a-z\d])?(?:\.[a-z\d](?:[-a-z\d]*[a-z\d])?)*$/;

interface Made {
  application: SourceNode;
  set: ParameterSet;
}

type Result = Made | Blocked;

function stopped(error: unknown): Result[] {
  return [blockedBy(error)];
}

async function resultsOf(entry: SourceNode, kind: string, run: Run): Promise<Result[]> {
  const { sets, blocked } = await generate(entry, kind, run);
  if (sets.length > MOST_SETS) throw tooMany(entry);
  const template = overridden(run.applicationSet.node.get("spec").get("template"), entry.get(kind).get("template"));
  const make = async (set: ParameterSet): Promise<Made> => ({
    application: await applicationOf(template, set, run),
    set,
  });
  return [...blocked, ...(await Promise.all(sets.map((set) => make(set).catch(blockedBy))))];
}

async function applicationsOf(run: Run): Promise<Result[]> {
  const generators = run.applicationSet.node.get("spec").get("generators");
  if (!Array.isArray(generators.value))
    throw new Stop(faultAt(generators, "it has no list of generators", undefined, "give it one"));
  const ofEntry = async (entry: SourceNode): Promise<Result[]> =>
    (await Promise.all(kindsIn(entry).map((kind) => resultsOf(entry, kind, run).catch(stopped)))).flat();
  const results = await Promise.all(generators.items().map((entry) => ofEntry(entry).catch(stopped)));
  const named = new Map<string, Made>();
  return results.flat().map((result) => {
    if (!("application" in result)) return result;
    const { application, set } = result;
    const at = application.get("metadata").get("name");
    const twin = named.get(at.text)?.set;
    if (!at.text) return faultAt(at, "one of its Applications has no name", `that for ${set.label}`, "give it one");
    if (!NAME.test(at.text) && unknownsIn(at.text, run.applicationSet).length === 0) {
      const remedy = 'use only lower-case letters, digits, "-" and ".", and parameters that exist';
      return faultAt(at, "one of its Applications has an invalid name", `that for ${set.label}`, remedy);
    }
    if (!twin) {
      named.set(at.text, result);
      return result;
    }
    const detail = `those for ${twin.label} and for ${set.label}`;
    return faultAt(at, "two of its Applications have one name", detail, "put a parameter that differs into the name");
  });
}

/** It counts as lying in the file that the user asked about, so that all of it is judged when that file changes. */
function objectOf({ application, set }: Made, owner: Deployed): RenderedObject {
  const { document } = owner.node;
  const near = new SourceNode({ ...document, path: (!owner.isAsked && set.askedFile) || document.path });
  const object = {
    node: derived(application.value, near, (keys) => highlightOf(nodeAt(application, keys))),
    // A mistake in the template is then one finding for all its Applications.
    identity: JSON.stringify([owner.identity, owner.name.name, "template"]),
    affixes: [`"${nameOf(application.value).name}"`],
    isOfAnother: (written: SourceNode) =>
      !owner.isAsked && written.document.path === document.path && !written.text.includes("{{"),
    ...{ shapedBy: [], unknowns: [], secrets: [] },
  };
  return inheriting(object, owner);
}

async function render(applicationSet: Deployed, site: Site): Promise<Outcome> {
  const { context, config } = site;
  const { node, name } = applicationSet;
  const run: Run = {
    ...{ applicationSet, site, reads: new Set(), unseen: [] },
    filler: new Filler(node.get("spec"), context),
  };
  const results = await applicationsOf(run);
  const made = results.filter((result) => "application" in result);
  const omissions = results.flatMap((result) =>
    "application" in result ? [] : unrenderedAt(applicationSet, result, made.length > 0),
  );
  // What fails for many sets is said for the first of them.
  const byPlace = omissions.map((each) => [JSON.stringify([each.file, each.line, each.cause]), each] as const);
  const unrendered = [...new Map(byPlace.toReversed()).values()].reverse();
  const isAsked = (file: string): boolean =>
    applicationSet.isAsked
      ? !context.scope.isExcluded(file, config)
      : context.scope.isAsked(file) || made.some(({ set }) => set.askedFile === file);
  const by = { tool: "argo-cd", path: node.document.text.file, deployer: labelOf(name) } as const;
  const output = {
    objects: made.map((each) => objectOf(each, applicationSet)),
    rendering: { by, config, owner: node.field("metadata.name"), isAsked },
    isJudgedWhole: applicationSet.isAsked,
  };
  return {
    output: made.length > 0 || unrendered.length === 0 ? output : undefined,
    unrendered,
    unseen: unrendered.length > 0 ? [{}] : run.unseen,
    reads: [...run.reads],
    isAsked: run.isAsked || made.some(({ set }) => set.askedFile !== undefined),
    revision: run.revision ?? site.revision,
    // In a matrix or beside others, a generator may well match nothing.
    caveat: results.length === 0 ? run.caveat : undefined,
  };
}

function gitPatternsIn(holder: SourceNode): SourceNode[] {
  return holder
    .select("generators[]")
    .flatMap((entry) => [
      ...entry.select("git.directories[].path"),
      ...entry.select("git.files[].path"),
      ...Object.values(fieldsOf(entry)).flatMap(gitPatternsIn),
    ]);
}

export const APPLICATION_SET: Controller = {
  kind: "argoproj.io/ApplicationSet",
  pathsOf: (object) =>
    [
      ...sourcesOf(object.field("spec.template.spec")).map((each) => each.get("path")),
      ...gitPatternsIn(object.get("spec")),
    ]
      .map(({ text }) => text)
      // A path that starts with a parameter or a wildcard says nothing.
      .filter((path) => /^[./]*[^./{*][^/{*]*(?:\/|$)/.test(path)),
  render: (applicationSet, site) =>
    render(applicationSet, site).catch((error) => blockedOutcome(applicationSet, [blockedBy(error)])),
};
