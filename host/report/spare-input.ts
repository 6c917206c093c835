/** Keeps a report from replacing what a run reads, as `--output deploy/*.yaml` would. */

import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { landingOf } from "../system/write-whole.ts";
import { STANDARD_INPUT } from "../workspace/workspace.ts";
import { JSON_OPENING } from "./json.ts";
import type { ReportFile } from "./report-file.ts";

/** Any of these may be a manifest, a patch, a template or settings. */
const YAML_NAME = /\.(?:ya?ml|tpl)$|\bKustomization$/i;
const HEAD = 2 ** 20;

function isNamedBy(path: string, { stats, target }: ReportFile): boolean {
  try {
    if (!stats) return landingOf(path) === target;
    const { dev, ino } = path === STANDARD_INPUT ? fstatSync(0) : statSync(path);
    return stats.isFile() && dev === stats.dev && ino === stats.ino;
  } catch {
    return false;
  }
}

function headOf(path: string): string {
  const descriptor = openSync(path, "r");
  try {
    const head = Buffer.allocUnsafe(HEAD);
    // Without the zeros of UTF-16.
    return head.toString("latin1", 0, readSync(descriptor, head)).replaceAll("\0", "");
  } finally {
    closeSync(descriptor);
  }
}

function looksLikeInput({ path, target, stats }: ReportFile, opening?: RegExp): boolean {
  if (!target || !stats?.size) return false;
  const isYaml = YAML_NAME.test(path) || YAML_NAME.test(target);
  if (!isYaml && !/\.json$/i.test(target)) return false;
  const head = headOf(target);
  if ([opening, JSON_OPENING].some((start) => start?.test(head))) return false;
  return isYaml || /"(?:apiVersion|op)"\s*:/.test(head);
}

export function spareNamed(file: ReportFile, paths: string[]): void {
  if (paths.some((path) => isNamedBy(path, file))) throw file.failure("this run uses it for something else");
}

/** `opening` tells an earlier report, which may be replaced. */
export function spareManifests(file: ReportFile, opening?: RegExp): void {
  try {
    if (looksLikeInput(file, opening)) throw new Error("it may hold manifests or settings; remove it first");
  } catch (error) {
    throw file.failure(error);
  }
}
