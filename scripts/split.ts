/**
 * Splits the command into what every `check` runs and the rest, which is loaded by the first `import()` that needs it.
 * Node would otherwise read five times as much code at each start. esbuild's own splitting gives ES modules, for which
 * V8 keeps no bytecode, and dozens of files.
 */
import { relative, resolve, sep } from "node:path";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";

const NAMESPACE = "split";

export interface Parts {
  core: BuildOptions;
  rest: BuildOptions;
}

function staticClosure({ inputs }: Metafile, entries: string[]): string[] {
  const files = new Set(entries);
  for (const file of files) {
    for (const { path, kind } of inputs[file]?.imports ?? []) if (kind !== "dynamic-import") files.add(path);
  }
  // Packages hold no state of ours, so each part has its own copies.
  return [...files].filter((file) => file.startsWith("host/"));
}

async function exportsOf(files: string[]): Promise<Map<string, string[]>> {
  const { metafile } = await build({ entryPoints: files, format: "esm", outdir: "none", write: false, metafile: true });
  return new Map(Object.values(metafile.outputs).map(({ entryPoint = "", exports }) => [entryPoint, exports]));
}

/** `sources` has the texts of made-up modules, by the name that imports them or by the file that they stand in for. */
function standIns(sources: Map<string, string>): Plugin {
  return {
    name: NAMESPACE,
    setup(plugin) {
      plugin.onResolve({ filter: /\.ts$|^split:/ }, ({ path, resolveDir }) => {
        const name = sources.has(path) ? path : relative(".", resolve(resolveDir, path)).replaceAll(sep, "/");
        return sources.has(name) ? { path: name, namespace: NAMESPACE } : undefined;
      });
      plugin.onLoad({ filter: /./, namespace: NAMESPACE }, ({ path }) => ({
        contents: sources.get(path),
        resolveDir: ".",
      }));
    },
  };
}

/** The core hands the exports of its modules to the rest, so that each module exists once. No export may be a `let`. */
function lender(lent: Map<string, string[]>): string {
  const modules = [...lent].map(([file, names], index) => ({
    imported: `import { ${names.map((name) => `${name} as ${name}$${index}`)} } from "./${file}";`,
    entry: `"${file}": { ${names.map((name) => `${name}: ${name}$${index}`)} }`,
  }));
  return `${modules.map(({ imported }) => imported).join("\n")}\nexport const lent = { ${modules.map(({ entry }) => entry)} };`;
}

/** The core holds `entry` and `eager` with all that they import statically. It finds the rest beside it, as `restFile`. */
export async function split(options: BuildOptions, entry: string, eager: string, restFile: string): Promise<Parts> {
  const { metafile } = await build({ ...options, entryPoints: [entry], write: false, metafile: true });
  const core = staticClosure(metafile, [entry, eager]);
  const imported = core.flatMap((file) => metafile.inputs[file]?.imports.map(({ path }) => path) ?? []);
  const later = [...new Set(imported)].filter((file) => file.startsWith("host/") && !core.includes(file));
  const lent = await exportsOf(core.filter((file) => file !== entry));

  const inCore = new Map([
    ["split:lender", lender(lent)],
    ...later.map((file): [string, string] => [
      file,
      `module.exports = require("./${restFile}").load("${file}", require("split:lender").lent);`,
    ]),
  ]);
  const inRest = new Map([
    ["split:borrowed", "export const borrowed = {};"],
    ...[...lent].map(([file, names]): [string, string] => [
      file,
      `import { borrowed } from "split:borrowed"; export const { ${names} } = borrowed["${file}"];`,
    ]),
  ]);
  const contents = `import { borrowed } from "split:borrowed";
const modules = { ${later.map((file) => `"${file}": () => require("./${file}")`)} };
export function load(file, lent) { Object.assign(borrowed, lent); return modules[file](); }`;
  const { plugins = [], external = [] } = options;
  return {
    core: {
      ...options,
      entryPoints: [entry],
      plugins: [...plugins, standIns(inCore)],
      external: [...external, `./${restFile}`],
    },
    rest: { ...options, stdin: { contents, resolveDir: "." }, plugins: [...plugins, standIns(inRest)] },
  };
}
