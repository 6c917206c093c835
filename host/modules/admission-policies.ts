/** Reads the files of ValidatingAdmissionPolicies that --policy or wardpack.yaml names. */

import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { addDocuments } from "../document/parse.ts";
import { isPackName } from "../model/catalogue.ts";
import { checkedObjects } from "../model/checker.ts";
import { SourceText } from "../model/source-text.ts";
import { buildFolderAt, isFolder } from "../runtime/build-folder.ts";
import type { Checker } from "../runtime/checker.ts";
import { packModuleNames } from "../runtime/module.ts";
import { Disk } from "../system/disk.ts";
import { orElse, orUserError, UserError } from "../util/errors.ts";
import { readText } from "../workspace/text.ts";

const MANIFEST = /\.(ya?ml|json)$/i;
const LARGEST_FILE = 16 * 2 ** 20;
const GROUP = "admissionregistration.k8s.io/";
/** These rules tell whether the server would take a policy or a binding. */
const VALIDITY = ["schema-violation", "admission-policy-invalid", "required-field-missing"];

function* yamlFilesBelow(folder: string): Generator<string> {
  for (const name of readdirSync(folder).filter((each) => !each.startsWith("."))) {
    const path = join(folder, name);
    if (/\.ya?ml$/i.test(name)) yield path;
    if (isFolder(path)) yield* yamlFilesBelow(path);
  }
}

/**
 * Gives none if the path stands for modules. A folder that holds no module stands for the YAML files below it, and is
 * walked only as far as the caller reads.
 */
function policyFilesAt(path: string): Iterable<string> {
  if (packModuleNames().includes(path) || path.includes("://")) return [];
  if (!isFolder(path)) return MANIFEST.test(path) ? [path] : [];
  const built = orElse(() => readdirSync(buildFolderAt(path)), []);
  if (built.some((name) => name.endsWith(".wasm")) || existsSync(join(path, "assembly"))) return [];
  return yamlFilesBelow(path);
}

/** A bare word in the settings is never a folder. */
export function namesPolicyFiles(module: string, isTyped: boolean): boolean {
  if (!isTyped && isPackName(module)) return false;
  const [first] = policyFilesAt(module);
  return first !== undefined;
}

function textOf(file: string): SourceText {
  return orUserError(`cannot read ${file}`, () => {
    const stats = statSync(file);
    // A repository must not be able to make a check read a device.
    if (!stats.isFile() || stats.size > LARGEST_FILE) throw new Error("it is not a file of at most 16 MiB");
    return new SourceText(file, readText(new Disk(), file));
  });
}

async function objectsIn(file: string, checker: Checker): Promise<object[]> {
  const text = textOf(file);
  const refusal = (offset: number, message: string): UserError => {
    const { line, column } = text.position(offset);
    return new UserError(`${file}:${line}:${column}: ${message}`);
  };
  checker.begin("{}", JSON.stringify({ select: VALIDITY }));
  const { parts, problems } = await addDocuments(checker, text.bytes, 0);
  const problem = problems.find(({ status }) => status !== "other");
  if (problem) throw refusal(problem.position, problem.text);
  for (const { source, object, findings } of checkedObjects(checker)) {
    const fault = findings.find(({ severity }) => severity === "error");
    const part = parts[source];
    if (fault && part && object.apiVersion.startsWith(GROUP))
      throw refusal(part.toFile(fault.span).start, `${fault.message}; ${fault.help}`);
  }
  return parts
    .flatMap(({ id }) => checker.objects(id))
    .map(({ object: { apiVersion, kind }, json }) => ({ ...JSON.parse(json), apiVersion, kind }));
}

/** Gives the policies with the bindings and parameters beside them. It throws for a policy that the server would refuse. */
export async function readPolicyFiles(path: string, checker: Checker): Promise<object[]> {
  const objects: object[] = [];
  for (const file of [...policyFilesAt(path)].sort()) objects.push(...(await objectsIn(file, checker)));
  if (objects.length === 0) throw new UserError(`${path} holds neither a module nor a ValidatingAdmissionPolicy`);
  return objects;
}

/** Files that hold no policy would judge nothing, and the run would pass. A binding may be for a policy of the input. */
export function requirePolicies(objects: { apiVersion?: string; kind?: string }[], path: string): void {
  if (
    !objects.some(
      ({ apiVersion, kind }) => apiVersion?.startsWith(GROUP) && kind?.startsWith("ValidatingAdmissionPolicy"),
    )
  )
    throw new UserError(`${path} holds neither a module nor a ValidatingAdmissionPolicy`);
}
