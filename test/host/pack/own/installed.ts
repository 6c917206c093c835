/** wardpack as a user has it: the `npm pack` tarball, unpacked outside the checkout. Nothing here needs a network. */
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { packageRoot } from "../../../../host/installation.ts";
import { dependencies } from "../../../../package.json";
import { missingPrograms } from "../../../support/programs.ts";

export function link(target: string, path: string) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

/** Does for one package what `npm install` would do in `project`. */
export function linkPackage(name: string, project: string) {
  link(join(packageRoot, "node_modules", name), join(project, "node_modules", name));
}

/** Without what npm and the test runner have added, and without any wardpack that the machine has. */
const PATH = (process.env.PATH ?? "")
  .split(delimiter)
  .filter((folder) => !folder.includes("node_modules") && !existsSync(join(folder, "wardpack")));

/** Why a test that packs and installs wardpack has to skip, or undefined. */
export const missingInstaller = missingPrograms("npm", "tar", "sh");

export class Machine {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), "wardpack-home-")));
  readonly tarball: string;
  readonly path = [join(this.home, "bin"), ...PATH];

  constructor() {
    // npm 10 runs "prepare" in spite of --ignore-scripts, so its shell is one that does nothing.
    const args = ["pack", "--ignore-scripts", "--script-shell=true", "--silent", "--pack-destination", this.home];
    const printed = execFileSync("npm", args, { cwd: packageRoot, encoding: "utf8" });
    this.tarball = join(this.home, printed.trim().split("\n").at(-1));
    link(process.execPath, join(this.home, "bin/node"));
  }

  /** As a dependency of `project`, with only its own dependencies. Gives the folder that holds the command. */
  install(project: string, bin = join(project, "node_modules/.bin")) {
    const folder = join(project, "node_modules/wardpack");
    mkdirSync(folder, { recursive: true });
    execFileSync("tar", ["-xzf", this.tarball, "-C", folder, "--strip-components=1"]);
    for (const name of Object.keys(dependencies)) linkPackage(name, folder);
    link(join(folder, "dist/wardpack.cjs"), join(bin, "wardpack"));
    return bin;
  }

  installGlobally() {
    this.install(join(this.home, "lib"), join(this.home, "bin"));
  }

  /** `borrowed` goes first on PATH, as npx does it. */
  shell(command: string, cwd: string, ...borrowed: string[]) {
    const env = { PATH: [...borrowed, ...this.path].join(delimiter), HOME: this.home, npm_config_offline: "true" };
    const { status, stdout, stderr } = spawnSync("sh", ["-c", command], { cwd, env, encoding: "utf8" });
    return { status, stdout, stderr };
  }

  remove() {
    rmSync(this.home, { recursive: true, force: true });
  }
}

/** What an editor would complain of. */
export function typeErrors(project: string) {
  const tsc = join(packageRoot, "node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc, "-p", "."], { cwd: project, encoding: "utf8" });
  return status === 0 ? "" : stdout || `tsc exited with ${status}`;
}
