/** Starts a server for one test, and words its marks and the command's findings alike. */
import { chmodSync, existsSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { delimiter, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { checkJson, folderWith } from "../../support/cli.ts";
import { Client, type ClientOptions } from "../../support/lsp-client.ts";
import type { Files } from "../../support/rendering.ts";

export const QUIET = "rules:\n  request-missing: off\n  memory-limit-missing: off\n";

export async function editorOn(files: Files | string, options?: ClientOptions) {
  // The server watches the cache, to which other tests write.
  const env = { WARDPACK_CACHE: folderWith({}), ...options?.env };
  const root = realpathSync(typeof files === "string" ? files : folderWith(files));
  const client = await Client.start(root, { ...options, env });
  onTestFinished(async () => {
    expect(await client.stop()).toBe(0);
    expect(client.messages.filter((message) => message.includes("has a bug"))).toEqual([]);
  });
  return client;
}

/** Gives the marks that are no mere hints, each as its code and the text that it covers. */
export function worded(client: Client, file: string, marks) {
  return marks
    .filter(({ severity }) => severity < 3)
    .map((mark) => `${mark.code ?? "error"} ${client.marked(file, mark)}`);
}

export async function marksAfter(client: Client, file: string, text?: string) {
  return worded(client, file, await client.edit(file, text));
}

/** The server answers this only once its marks rest on real builds. */
export async function settled(client: Client, file: string) {
  await client.actions(file, 0, ["source.fixAll"]);
}

/** Gives all that the editor shows of findings, with columns counted in characters as the command does. */
export function shownFindings(client: Client) {
  const all = [...client.published.values()].flatMap(({ uri, diagnostics }) => {
    const file = relative(client.root, fileURLToPath(uri));
    const lines = diagnostics.length > 0 ? client.textOf(file).split(/\r\n?|\n/) : [];
    return diagnostics
      .filter(({ codeDescription }) => codeDescription)
      .map(({ range: { start }, code, severity, message }) => {
        const column = [...(lines[start.line] as string).slice(0, start.character)].length + 1;
        const level = ["error", "warning", "info"][Number(severity) - 1];
        return `${file}:${start.line + 1}:${column} ${level} ${code} ${String(message).split("\n")[0]}`;
      });
  });
  return [...new Set(all)].sort();
}

export function commandFindings(cwd: string, args: string[]) {
  const { findings, errors } = checkJson(args, { cwd });
  const all = findings.map(
    (each) => `${each.file}:${each.line}:${each.column} ${each.severity} ${each.rule} ${each.message}`,
  );
  return { findings: [...new Set<string>(all)].sort(), errors };
}

/** Gives an environment in which each start of a program is noted. `before` is shell code that runs first. */
export function noting(programs: string[], before = "") {
  const folder = folderWith({ log: "" });
  for (const program of programs) {
    const homes = (process.env.PATH ?? "").split(delimiter);
    const real = homes.map((home) => join(home, program)).find(existsSync);
    writeFileSync(
      join(folder, program),
      `#!/bin/sh\necho ${program} "$@" >>"${folder}/log"\n${before}\nexec "${real}" "$@"\n`,
    );
    chmodSync(join(folder, program), 0o755);
  }
  let seen = 0;
  /** Gives the command lines since it was last asked. */
  const started = () => {
    const lines = readFileSync(join(folder, "log"), "utf8").split("\n").slice(seen, -1);
    seen += lines.length;
    return lines;
  };
  return { env: { PATH: folder + delimiter + process.env.PATH }, started, folder };
}
