import { type BuildOptions, build } from "esbuild";
import { writeLicences } from "../licences.ts";

/** The bundle is minified, and the licences of what it holds are written beside it. */
export async function bundleForBrowsers(options: BuildOptions): Promise<void> {
  const { metafile } = await build({
    bundle: true,
    minify: true,
    target: "es2023",
    logLevel: "warning",
    ...options,
    metafile: true,
  });
  const outputs = Object.entries(metafile.outputs).map(([file, output]) => [file.replace(/\.js$/, ".cjs"), output]);
  writeLicences({ ...metafile, outputs: Object.fromEntries(outputs) });
}
