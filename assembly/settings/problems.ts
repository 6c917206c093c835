import { Node } from "../document/node";
import { dottedPath } from "../document/path";
import { Problem } from "../document/problem";
import { Quantity } from "../kubernetes/quantity";
import { PIPE } from "../text/ascii";
import { suggestion } from "../text/nearest";
import { inWords, isOneOf, quote, spell } from "../text/strings";
import { holdsUnit, indexOfPart, joined } from "../text/units";

function isChoice(text: string, choices: string): bool {
  return !holdsUnit(text, PIPE) && indexOfPart(joined("|", choices, "|"), joined("|", text, "|"), 0) >= 0;
}

/** This collects what is wrong with settings. They are read for every request, so valid ones have to be quick. */
export class Problems {
  readonly found: Problem[] = [];

  /** Each message takes a line, so this is "" if there are none. */
  get summary(): string {
    return this.found.map<string>((problem) => problem.message).join("\n");
  }

  add(node: Node, message: string): void {
    const path = dottedPath(node);
    this.found.push(new Problem(node, `${path == "" ? "settings" : spell(path)}: ${message}`));
  }

  /** This checks that `node` is absent, or a map with no keys but `keys`, which are separated by spaces. */
  expectKeys(node: Node, keys: string): void {
    if (node.exists() && !node.isMap()) this.mistyped(node, "a map");
    const entries = node.entries();
    for (let i = 0; i < entries.length; i++) {
      const key = entries[i].key;
      if (isOneOf(key, keys)) continue;
      const known = keys.split(" ");
      this.add(
        entries[i],
        `unknown key ${quote(key)}${suggestion(key, known, `; the keys are ${inWords(known, "and")}`)}`,
      );
    }
  }

  /**
   * This checks that `node` is absent or has `type`: `string`, `integer`, `number`, `boolean`, `quantity`,
   * `one|of|these`, `T[]` or `map<T>`.
   */
  expect(node: Node, type: string): bool {
    const before = this.found.length;
    if (node.exists()) this.require(node, type);
    return this.found.length == before;
  }

  /** A condition that is written without any globs would match all by mistake. */
  globsAt(node: Node): string[] {
    if (this.expect(node, "string[]") && node.isWritten() && node.size == 0) {
      this.add(node, "the list is empty; name at least one, or leave the key out to match all");
    }
    return node.strings();
  }

  private require(node: Node, type: string): void {
    if (type.endsWith("[]")) {
      if (!node.isList()) this.mistyped(node, "a list");
      this.requireEach(node.items(), type.slice(0, -2));
    } else if (type.startsWith("map<")) {
      if (!node.isMap()) this.mistyped(node, "a map");
      this.requireEach(node.entries(), type.slice(4, -1));
    } else if (holdsUnit(type, PIPE)) {
      if (isChoice(node.text, type)) return;
      const words = type.split("|");
      this.mistyped(node, inWords(words, "or"), suggestion(node.text, words, ""));
    } else if (type == "string") {
      if (!node.isString()) this.mistyped(node, "a string", node.scalar != "" ? "; put it in quotes" : "");
    } else if (type == "integer") {
      if (!node.isInteger()) this.mistyped(node, "a whole number");
    } else if (type == "number") {
      if (!node.isNumber()) this.mistyped(node, "a number");
    } else if (type == "boolean") {
      if (!node.isBool()) this.mistyped(node, "true or false");
    } else if (TAKES_QUANTITIES > 0 && Quantity.of(node) === null) {
      this.mistyped(node, "a quantity such as 500m or 2Gi");
    }
  }

  private requireEach(nodes: Node[], type: string): void {
    for (let i = 0; i < nodes.length; i++) this.require(nodes[i], type);
  }

  mistyped(node: Node, wanted: string, hint: string = ""): void {
    this.add(node, `expected ${wanted}, found ${node.shown}${hint}`);
  }
}
