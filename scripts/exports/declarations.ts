/** This file writes the exports' types. Those that both share are CommonJS, which either kind of module may import. */
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const SOURCES = {
  "dist/api.d.cts": "host/library/api.ts",
  "dist/library.d.cts": "host/library/index.ts",
  "dist/browser.d.ts": "host/library/browser/index.ts",
};

export function writeDeclarations(): void {
  // An import would have Node scan all of the compiler for its exports.
  const ts: typeof import("typescript") = createRequire(import.meta.url)("typescript");
  for (const [output, fileName] of Object.entries(SOURCES)) {
    const { outputText, diagnostics = [] } = ts.transpileDeclaration(readFileSync(fileName, "utf8"), { fileName });
    const [problem] = diagnostics;
    if (problem) throw new Error(`${fileName}: ${ts.flattenDiagnosticMessageText(problem.messageText, "\n")}`);
    writeFileSync(output, outputText.replace(/"[./\w]*\/api\.ts"/g, '"./api.cjs"'));
  }
  writeFileSync("dist/library.d.ts", 'export * from "./library.cjs";\n');
}
