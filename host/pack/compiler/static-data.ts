/** This step of the compiler makes a module's static data smaller. */
import type * as syntax from "assemblyscript";
import type binaryen from "assemblyscript/binaryen";
import { LITERALS_FILE, Literals } from "./literals.ts";
import { constantsOf, rewriteParts, type Syntax } from "./syntax-tree.ts";
import type { Toolchain } from "./toolchain.ts";

/** Only AssemblyScript's collectors read this much of its 20-byte object header, and the arena has none. */
const UNUSED_HEADER = 12;
const ALIGNMENT = 4;
const PAGE = 65536;
/** Growing the memory is a system call, which policy-server would make for each request. Untouched pages are free. */
const FIRST_HEAP = 2 * PAGE;
const NO_MAXIMUM = -1;
const HEAP_BASE = "~lib/memory/__heap_base";

/** Binaryen's declarations still have the former names of these. */
interface SegmentReader {
  getNumDataSegments(): number;
  getDataSegmentInfo(segment: binaryen.DataSegmentRef): { offset: number; data: ArrayBuffer };
}

function aligned(address: number): number {
  return Math.ceil(address / ALIGNMENT) * ALIGNMENT;
}

/** Lets the unused part of each header overlap the object before it. */
function layObjectsTightly(program: syntax.Program): void {
  program.computeBlockStart64 = (offset) => i64_new(aligned(i64_low(offset)) - UNUSED_HEADER);
  program.computeBlockSize = (payloadSize, isManaged) => payloadSize + (isManaged ? program.objectOverhead : 0);
}

/** The compiler keeps the data of every constant of every imported file, unless it is marked as lazy. */
function leaveOutUnusedConstants(syntax: Syntax, source: syntax.Source): void {
  const { Node, ArrayLiteralExpression, StringLiteralExpression, TemplateLiteralExpression } = syntax;
  const isText = (value: unknown): boolean =>
    value instanceof StringLiteralExpression ||
    (value instanceof TemplateLiteralExpression && value.expressions.length === 0);
  for (const variable of constantsOf(syntax, source).filter(({ decorators }) => !decorators)) {
    const { initializer: value, range } = variable;
    // Only a constant that needs no start-up code can be lazy: such code would run after the arena's base is marked.
    if (isText(value) || (value instanceof ArrayLiteralExpression && value.elementExpressions.every(isText)))
      variable.decorators = [Node.createDecorator(Node.createIdentifierExpression("lazy", range), null, range)];
  }
}

/** The standard library writes numbers with 1.5 KB of tables, unless it is told to shrink. */
function leaveOutDigitTables(syntax: Syntax, source: syntax.Source): void {
  if (source.internalPath !== "~lib/util/number") return;
  rewriteParts(syntax, source, (node) => {
    const isLevel = node instanceof syntax.IdentifierExpression && node.text === "ASC_SHRINK_LEVEL";
    return isLevel ? syntax.Node.createIntegerLiteralExpression(i64_new(1), node.range) : undefined;
  });
}

/** Returns the memory from address 0 to the end of the last segment. Where two overlap, the earlier one holds. */
function imageOf(module: binaryen.Module): Uint8Array {
  const reader = module as binaryen.Module & SegmentReader;
  const segments = Array.from({ length: reader.getNumDataSegments() }, (_, index) =>
    reader.getDataSegmentInfo(reader.getDataSegmentByIndex(index)),
  );
  const end = segments.reduce((last, { offset, data }) => Math.max(last, offset + data.byteLength), 0);
  const image = new Uint8Array(aligned(end));
  for (const { offset, data } of segments.reverse()) image.set(new Uint8Array(data), offset);
  return image;
}

/** `isSmall` needs the `LITERAL_FLAGS`. */
export function staticDataStep({ syntax, tools }: Toolchain, isSmall: boolean): unknown {
  const literals = isSmall ? new Literals(syntax) : undefined;
  return class {
    declare readonly program: syntax.Program;

    afterParse(): void {
      layObjectsTightly(this.program);
      for (const source of this.program.sources) {
        leaveOutUnusedConstants(syntax, source);
        literals?.replaceIn(source);
        if (isSmall) leaveOutDigitTables(syntax, source);
      }
    }

    afterCompile(module: binaryen.Module): void {
      if (literals) {
        // Inlined, the forms of `template4` with fewer gaps would pass their empty strings at every call.
        tools.setPassArgument("no-inline", `${LITERALS_FILE}/template*`);
        module.runPasses(["no-inline"]);
      }
      const image = imageOf(module);
      const { bytes, end } = literals?.placeAt(image.length, tools, module) ?? { end: image.length };
      const data = bytes ? Buffer.concat([image, bytes]) : image;
      module.setMemory(Math.ceil((end + FIRST_HEAP) / PAGE), NO_MAXIMUM, null, [{ offset: module.i32.const(0), data }]);
      module.removeGlobal(HEAP_BASE);
      module.addGlobal(HEAP_BASE, tools.i32, false, module.i32.const(end));
    }
  };
}
