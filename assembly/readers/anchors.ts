/**
 * This file resolves anchors, aliases and merge keys for YAML that is embedded in a field, where no host can take over
 * from the reader. Each one that stops the reader is overwritten with plain text, and resolved afterwards.
 */

import { append } from "../document/building";
import { sealMap } from "../document/entries";
import { Node } from "../document/node";
import { byteAt, isWhitespace, SPACE, UNDERSCORE } from "../text/ascii";

const AMPERSAND = 0x26;
const ASTERISK = 0x2a;
const LESS = 0x3c;
const MASKED_MERGE_KEY = "_<";

export class Anchors {
  /** They are in the order of the text. */
  private readonly addresses: usize[] = [];
  private readonly names: string[] = [];
  private passed: i32 = 0;
  private readonly aliases: Map<usize, string> = new Map<usize, string>();
  private readonly targets: Map<string, Node> = new Map<string, Node>();

  /** This overwrites what stopped the reader at `at`. False if that was something else. */
  mask(at: usize, textStart: usize): bool {
    const byte = byteAt(at);
    if (byte == AMPERSAND || byte == ASTERISK) {
      let end = at + 1;
      while (!isWhitespace(byteAt(end)) && !",[]{}".includes(String.fromCharCode(byteAt(end)))) end++;
      const name = String.UTF8.decodeUnsafe(at + 1, end - at - 1);
      if (byte == ASTERISK) {
        this.aliases.set(at, name);
        store<u8>(at, UNDERSCORE);
      } else {
        this.addresses.push(at);
        this.names.push(name);
        memory.fill(at, <u8>SPACE, end - at);
      }
      return true;
    }
    if (at < textStart + 2 || byteAt(at - 2) != LESS || byteAt(at - 1) != LESS) return false;
    store<u8>(at - 2, UNDERSCORE);
    return true;
  }

  /** An alias shares its anchor's children, so nothing grows. The result is false if one has no anchor. */
  resolve(node: Node): bool {
    const name = this.anchorOn(node);
    if (node.isString() && this.aliases.has(node.start)) {
      const alias = this.aliases.get(node.start);
      if (!this.targets.has(alias)) return false;
      share(node, this.targets.get(alias));
      return true;
    }
    for (let child = node.firstChild; child !== null; child = child!.next) {
      if (!this.resolve(child)) return false;
    }
    if (node.has(MASKED_MERGE_KEY)) mergeInto(node);
    if (name != "") this.targets.set(name, node);
    return true;
  }

  private anchorOn(node: Node): string {
    let name = "";
    for (; this.passed < this.addresses.length && this.addresses[this.passed] < node.start; this.passed++) {
      // An anchor before the key belongs to an earlier, empty value.
      if (this.addresses[this.passed] > node.keyStart) name = this.names[this.passed];
    }
    return name;
  }
}

function share(node: Node, target: Node): void {
  node.kind = target.kind;
  node.flags = target.flags;
  node.data = target.data;
  node.dataSize = target.dataSize;
  node.lookup = target.lookup;
}

/** Of equal keys the last one wins, so the map's own entries go last. */
function mergeInto(map: Node): void {
  const merged = map.get(MASKED_MERGE_KEY);
  const sources = merged.isList() ? merged.items().reverse() : [merged];
  const own = map.entries().filter((entry) => entry.key != MASKED_MERGE_KEY);
  const entries = sources.reduce<Node[]>((all, source) => all.concat(source.entries()), []).concat(own);
  map.flags = 0;
  map.data = 0;
  map.dataSize = 0;
  map.lookup = 0;
  let previous: Node | null = null;
  for (let i = 0; i < entries.length; i++) {
    const copy = Node.missing();
    share(copy, entries[i]);
    copy.keyData = entries[i].keyData;
    copy.keySize = entries[i].keySize;
    append(map, previous, copy);
    previous = copy;
  }
  sealMap(map);
}
