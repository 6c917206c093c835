/** Finds what an address asks for in the folder that `repositories` maps it to. */

import { join, posix, relative } from "node:path";
import type { Mapping } from "../config/repositories.ts";
import type { Address } from "../render/remote.ts";
import { orElse } from "../util/errors.ts";
import { isWithin } from "../util/paths.ts";
import { typeOf, type Workspace } from "../workspace/workspace.ts";
import { FetchFailure, wantsChart } from "./address/failure.ts";
import { isWholeVersion, newestOf } from "./address/versions.ts";
import { IndexFile } from "./http/helm-index.ts";

/** An archive has yet to be unpacked. */
export interface Offer {
  path: string;
  isArchive?: boolean;
  version?: string;
}

const isFolder = (workspace: Workspace, path: string): boolean => typeOf(workspace, path) === "folder";
const isFile = (workspace: Workspace, path: string): boolean => typeOf(workspace, path) === "file";

function chartAt(workspace: Workspace, folder: string): (Offer & { name?: string }) | undefined {
  if (!isFile(workspace, join(folder, "Chart.yaml"))) return undefined;
  const text = new TextDecoder().decode(workspace.read(join(folder, "Chart.yaml")));
  const field = (key: string): string | undefined =>
    new RegExp(String.raw`^${key}:\s*["']?([\w.+-]+)`, "m").exec(text)?.[1];
  return { path: folder, name: field("name"), version: field("version") };
}

function archivesIn(workspace: Workspace, folder: string, name: string): Offer[] {
  const named = orElse(() => workspace.list(folder), []).flatMap(({ name: file }) => {
    const version = file.startsWith(`${name}-`) && file.endsWith(".tgz") ? file.slice(name.length + 1, -4) : "";
    return isWholeVersion(version) ? { path: join(folder, file), version } : [];
  });
  const index = join(folder, "index.yaml");
  const entries = isFile(workspace, index)
    ? orElse(() => new IndexFile(workspace.read(index).toString()).entriesOf(name), [])
    : [];
  const indexed = entries.flatMap(({ version, archive }) => {
    const url = named.some((offer) => offer.version === version) ? undefined : archive()?.url;
    // An index that was made for publishing has the addresses that its files will have.
    const paths = url ? [join(folder, url), join(folder, posix.basename(url))] : [];
    const path = paths.find((path) => isWithin(folder, path) && isFile(workspace, path));
    return path ? { path, version } : [];
  });
  return [...named, ...indexed].map((offer) => ({ ...offer, isArchive: true }));
}

function chartIn(workspace: Workspace, { target, rest }: Mapping, name: string, range: string): Offer | undefined {
  const whole = join(target, ...rest);
  const own = chartAt(workspace, whole);
  if (own && rest.length === 0) return own;
  const holders = [...new Set([join(target, ...rest.slice(0, -1)), target])].flatMap((folder) => [
    folder,
    join(folder, "charts"),
  ]);
  const itself = chartAt(workspace, target);
  const folder =
    own ??
    (itself?.name === name ? itself : holders.map((holder) => chartAt(workspace, join(holder, name))).find(Boolean));
  const offers = [
    ...(folder ? [folder] : []),
    ...[...new Set([whole, ...holders])].flatMap((holder) => archivesIn(workspace, holder, name)),
  ];
  const versions = [...new Set(offers.map(({ version }) => version ?? ""))];
  if (versions.length <= 1) return offers[0];
  const chosen = orElse(() => newestOf(versions, range), undefined);
  const offer = offers.find(({ version }) => chosen !== undefined && version === chosen) ?? folder;
  if (offer) return offer;
  throw new FetchFailure("not-mapped", `${shown(target)} has only the versions ${versions.slice(0, 10).join(", ")}`);
}

function shown(path: string): string {
  return relative(".", path) || ".";
}

/** Gives undefined where the entry turns out not to be about this address. */
export function findMapped(address: Address, mapping: Mapping, workspace: Workspace): Offer | undefined {
  const { target, rest } = mapping;
  const whole = join(target, ...rest);
  if (!isFolder(workspace, target) && !isFile(workspace, target))
    throw new FetchFailure("not-mapped", `${shown(target)} does not exist`);
  if (address.type === "file") {
    if (isFile(workspace, whole)) return { path: whole };
    if (address.lookup) throw new FetchFailure("absent");
    // The files of a repository's releases have addresses below its own, and are not in its checkout.
    if (rest.length > 0) return undefined;
    throw new FetchFailure("not-mapped", `${shown(whole)} is no file`);
  }
  if (address.type !== "git") {
    if (isFile(workspace, target)) return { path: target, isArchive: true };
    const isChart = wantsChart(address);
    const isSource =
      address.type === "oci" && !isChart && (address.mediaType || isFile(workspace, join(whole, "kustomization.yaml")));
    const name = posix.basename(address.type === "chart" ? address.name : address.url);
    const range = address.type === "chart" ? address.version : address.ref.semver || address.ref.tag || "";
    const chart = isSource || /^\.*$/.test(name) ? undefined : chartIn(workspace, mapping, name, range);
    if (chart) return chart;
    if (isChart) throw new FetchFailure("not-mapped", `${shown(target)} holds no chart named ${name}`);
  }
  if (isFolder(workspace, whole)) return { path: whole };
  throw new FetchFailure("not-mapped", `${shown(whole)} is no folder`);
}
