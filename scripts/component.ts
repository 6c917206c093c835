/** This file wraps build/all.wasm, unchanged, as a WASM component, and writes its typed bindings to dist/component/. */
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { componentEmbed, componentNew, parse, transpile } from "@bytecodealliance/jco";

const FOLDER = "dist/component";

/** A component cannot import waPC. Its host calls all fail, which a rule takes as unknown. */
const WAPC_STUB = `(module
  (func (export "__guest_request") (param i32 i32) unreachable)
  (func (export "__guest_response") (param i32 i32) unreachable)
  (func (export "__guest_error") (param i32 i32) unreachable)
  (func (export "__host_call") (param i32 i32 i32 i32 i32 i32 i32 i32) (result i32) i32.const 0)
  (func (export "__host_response_len") (result i32) i32.const 0)
  (func (export "__host_response") (param i32))
  (func (export "__host_error_len") (result i32) i32.const 0)
  (func (export "__host_error") (param i32)))`;

const embedded = await componentEmbed({
  binary: readFileSync("build/all.wasm"),
  witSource: readFileSync("assembly/component/checker.wit", "utf8"),
  stringEncoding: "utf16",
});
const component = await componentNew(embedded, [["wapc", await parse(WAPC_STUB)]]);
const { files } = await transpile(component, { name: "wardpack" });

rmSync(FOLDER, { recursive: true, force: true });
for (const [name, contents] of Object.entries({ ...files, "wardpack.component.wasm": component })) {
  mkdirSync(dirname(join(FOLDER, name)), { recursive: true });
  writeFileSync(join(FOLDER, name), contents);
}
