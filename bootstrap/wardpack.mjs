#!/usr/bin/env node
/**
 * The command, for those who have only a checkout: pre-commit and GitHub Actions. The first run builds it.
 *
 * pre-commit's "language: node" cannot: it runs "npm install -g git+…", which leaves out the build's tools.
 */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { install } from "./install.mjs";
import { checkout, sourceDigest } from "./sources.mjs";

const OLDEST_NODE = 20;

const folder = resolve(process.env.WARDPACK_CACHE || join(checkout, "dist/installed"), sourceDigest());
try {
  if (Number.parseInt(process.versions.node, 10) < OLDEST_NODE)
    throw new Error(`it needs Node ${OLDEST_NODE} or later, and the one on PATH is ${process.version}`);
  if (!existsSync(folder)) {
    console.error("note: building wardpack, which is done once and takes a few minutes");
    install(folder);
  }
} catch (error) {
  console.error(`error: cannot install wardpack: ${error.message}`);
  process.exit(2);
}
await import(pathToFileURL(join(folder, "dist/wardpack.cjs")).href);
