/** Keeps a report from replacing what a run reads, as `--output deploy/*.yaml` would. */

import { writeTargetOf } from "../system/atomic-write.ts";
import { isSameFile } from "../system/disk.ts";
import { readHead } from "../system/read.ts";
import { orElse } from "../util/errors.ts";
import { STANDARD_INPUT } from "../workspace/workspace.ts";
import { JSON_SIGNATURE } from "./json.ts";
import type { ReportFile } from "./report-file.ts";

/** Any of these may be a manifest, a patch, a template or settings. */
const YAML_NAME = /\.(?:ya?ml|tpl)$|\bKustomization$/i;
const HEAD = 2 ** 20;

function isNamedBy(path: string, report: ReportFile): boolean {
  if (!report.stats) return orElse(() => writeTargetOf(path) === report.target, false);
  return isSameFile(report.path, path === STANDARD_INPUT ? 0 : path);
}

function looksLikeInput({ path, target, stats }: ReportFile, signature?: RegExp): boolean {
  if (!target || !stats?.size) return false;
  const isYaml = YAML_NAME.test(path) || YAML_NAME.test(target);
  if (!isYaml && !/\.json$/i.test(target)) return false;
  // The zeros of UTF-16 are dropped.
  const head = readHead(target, HEAD).replaceAll("\0", "");
  if ([signature, JSON_SIGNATURE].some((start) => start?.test(head))) return false;
  return isYaml || /"(?:apiVersion|op)"\s*:/.test(head);
}

export function refuseNamedInput(file: ReportFile, paths: string[]): void {
  if (paths.some((path) => isNamedBy(path, file))) throw file.failure("this run uses it for something else");
}

/** An earlier report matches `signature`, and may be replaced. */
export function refuseManifests(file: ReportFile, signature?: RegExp): void {
  try {
    if (looksLikeInput(file, signature)) throw new Error("it may hold manifests or settings; remove it first");
  } catch (error) {
    throw file.failure(error);
  }
}
