/** Reads .checkov.yaml, whose keys are Checkov's flags. */

import { readDocument, readSourceText, settingsError } from "../../config/config.ts";
import { ConfigNode } from "../../config/config-node.ts";
import type { Reader } from "../../model/checker.ts";
import { Disk } from "../../system/disk.ts";
import { matchesGlob } from "../../util/globs.ts";
import { readItems, readMap, readSwitch, readText, readTexts } from "../migration/loose-values.ts";
import { globsOf } from "../migration/patterns.ts";
import type { ScannerConfig, Skip } from "./carry-over.ts";

const MANIFEST_FRAMEWORKS = ["kubernetes", "helm", "kustomize"];
const SEVERITY = /^(?:info|low|medium|moderate|high|important|critical)$/i;

const NOT_CARRIED_OVER: Record<string, string> = {
  baseline: '"wardpack check --write-baseline" records the findings anew',
  directory: "name the folders to wardpack check",
  file: "name the files to wardpack check",
  "external-checks-dir": '"wardpack new" starts a rule of your own',
  "external-checks-git": '"wardpack new" starts a rule of your own',
};

const READ_KEYS = ["skip-check", "skip-path", "skip-framework", "soft-fail", "soft-fail-on", "hard-fail-on"];

/** Each item may be a list with commas, too. */
function readWords(node: ConfigNode): string[] {
  return readTexts(node)
    .flatMap((text) => text.split(",").map((word) => word.trim()))
    .filter(Boolean);
}

/** Checkov searches a path for the expression. A `.*` inside a name stays in that name, so less may be hidden. */
function pathsOf(expression: string): string[] | undefined {
  return globsOf(expression.replace(/^\.\//, "^"), ".")?.map((glob) => {
    const rooted = glob.startsWith("*") ? `**/${glob.replace(/^\*\//, "")}` : `/${glob.replace(/^\.\//, "")}`;
    return rooted.replaceAll("/*/", "/*/**/").replace(/[[\\]/g, "\\$&");
  });
}

function scopedSkip(id: string, expression: string, written: string, notes: string[]): Skip[] {
  const paths = pathsOf(expression);
  if (!paths) notes.push(`${written}: not carried over: no pattern of paths says the same`);
  return paths ? [{ id, paths, reason: written }] : [];
}

/** A skipped check may be `ID:EXPRESSION`, for the paths that start with a match. */
function skipsOf(checks: string[], expressions: string[], notes: string[]): Skip[] {
  const byCheck = checks.flatMap((written) => {
    const [, id = written, expression] = /^([^:]*):([^:]+)$/.exec(written) ?? [];
    return expression ? scopedSkip(id, `^${expression}`, `skip-check ${written}`, notes) : { id };
  });
  return [...byCheck, ...expressions.flatMap((text) => scopedSkip("*", text, `skip-path ${text}`, notes))];
}

function scansManifests(file: ConfigNode): boolean {
  const namesAt = (key: string): string[] => readWords(file.at(key)).flatMap((text) => text.split(/\s+/));
  const [chosen, skipped] = [namesAt("framework"), namesAt("skip-framework")];
  const isAll = chosen.length === 0 || chosen.includes("all");
  return MANIFEST_FRAMEWORKS.some((name) => (isAll || chosen.includes(name)) && !skipped.includes(name));
}

function notesOnKeys(file: ConfigNode): string[] {
  return Object.keys(readMap(file)).flatMap((key) => {
    if (Object.hasOwn(NOT_CARRIED_OVER, key)) return `${key}: not carried over; ${NOT_CARRIED_OVER[key]}`;
    const meant = READ_KEYS.find(
      (known) => known !== key && known === key.toLowerCase().replace(/s$/, "").replaceAll("_", "-"),
    );
    return meant ? `${key}: Checkov has no such key either; did you mean "${meant}"?` : [];
  });
}

export async function readCheckovConfig(path: string, reader: Reader): Promise<ScannerConfig> {
  const document = await readDocument(readSourceText(new Disk(), path), reader);
  const file = new ConfigNode(document.value);
  const notes = notesOnKeys(file);
  const idsAt = (key: string): string[] => {
    const words = readWords(file.at(key));
    for (const word of words.filter((each) => SEVERITY.test(each)))
      notes.push(`${key} ${word}: not carried over: only Prisma Cloud knows the checks' severities`);
    return words;
  };
  const [chosen, hard, soft] = [idsAt("check"), idsAt("hard-fail-on"), idsAt("soft-fail-on")];
  const skipped = idsAt("skip-check").filter((word) => !SEVERITY.test(word));
  const skips = skipsOf(skipped, readItems(file.at("skip-path")).map(readText).filter(Boolean), notes);
  const isSoft = readSwitch(file.at("soft-fail"));
  const isScanning = scansManifests(file);
  if (file.problems.length > 0) throw await settingsError(document, file.problems);

  notes.push(
    isScanning
      ? "some of Checkov's checks have no rule, or a rule that differs, as docs/migration.md lists"
      : "Checkov is not set to scan Kubernetes, so only its skips are carried over",
  );
  const severityOf: ScannerConfig["severityOf"] = (id) => {
    const isIn = (globs: string[]): boolean => globs.some((glob) => matchesGlob(glob, id));
    if (!isScanning || (chosen.length > 0 && !isIn(chosen))) return undefined;
    if (isIn(hard)) return "error";
    if (isIn(soft) || isSoft) return "warning";
    // A severity might stand for this check.
    if ([...hard, ...soft].some((word) => SEVERITY.test(word))) return undefined;
    return hard.length > 0 && soft.length === 0 ? "warning" : "error";
  };
  return { prefix: "checkov", skips, severityOf, notes };
}
