import { cpSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shared } from "../../test/support/shared.ts";
import { linkedFiles } from "../linked-objects.ts";

export function linkedFolder(scratch: string, objects: number): string {
  const folder = join(scratch, `linked-${objects}`);
  if (mkdirSync(folder, { recursive: true }))
    for (const { name, text } of linkedFiles(objects)) writeFileSync(join(folder, name), text);
  return folder;
}

/** A folder for each copy, flat and without kustomizations, beside which kube-linter would read no file by itself. */
export function corpusFolder(scratch: string, copies: number): string {
  const folder = join(scratch, `corpus-${copies}`);
  const source = shared("corpus/manifests");
  const files = readdirSync(source, { recursive: true, encoding: "utf8" }).filter(
    (file) => /\.ya?ml$/.test(file) && !/(^|[\\/])kustomization\.ya?ml$/.test(file),
  );
  for (let copy = 0; copy < copies; copy++) {
    for (const file of files) cpSync(join(source, file), join(folder, String(copy), file.replace(/[\\/]/g, "_")));
  }
  return folder;
}
