/**
 * A small map keeps a 32-bit filter of its keys, which answers most misses without a walk. A large one gets a hash
 * table, so that no input takes quadratic time.
 */

import { allocate } from "../memory/arena";
import { byteAt } from "../text/ascii";
import { ByteBuffer } from "../text/byte-buffer";
import { spells, unitAt } from "../text/units";
import { Node, NodeFlag } from "./node";

const LARGEST_UNINDEXED = 24;

function filterBit(length: i32, lastByte: i32): usize {
  return (<usize>1) << (<usize>(length * 7 + lastByte));
}

function hasKey(entry: Node, key: usize, size: i32): bool {
  return entry.keySize == size && memory.compare(entry.keyData, key, size) == 0;
}

function tableSlots(map: Node): u32 {
  return load<u32>(map.lookup);
}

/** This gives the address of the slot that holds `key`, or that would hold it. */
function slotFor(map: Node, key: usize, size: i32): usize {
  let hash: u32 = 0x811c9dc5;
  for (let i = 0; i < size; i++) hash = (hash ^ byteAt(key + i)) * 0x01000193;
  hash ^= hash >> 15;
  while (true) {
    const slot = map.lookup + 4 + ((hash++ & (tableSlots(map) - 1)) << 2);
    const entry = load<Node | null>(slot);
    if (entry === null || hasKey(entry, key, size)) return slot;
  }
}

export function findEntry(map: Node, key: string): Node | null {
  return findEntryBySlice(map, key, 0, key.length);
}

/** This gives the entry whose key is the part of `text` from `from` to `end`. */
export function findEntryBySlice(map: Node, text: string, from: i32, end: i32): Node | null {
  if (map.hasFlag(NodeFlag.Indexed | NodeFlag.WideKeys)) return findEncoded(map, text.substring(from, end));
  const length = end - from;
  if ((map.lookup & inline.always(filterBit(length, length > 0 ? unitAt(text, end - 1) : 0))) == 0) return null;
  for (let entry = inline.always(map.firstChild); entry !== null; entry = entry!.next) {
    if (entry.keySize != length) continue;
    const key = entry.keyData;
    if (inline.always(spells(key, text, from, length))) return entry;
  }
  return null;
}

function findEncoded(map: Node, key: string): Node | null {
  const bytes = new ByteBuffer(key.length);
  bytes.addText(key);
  if (map.hasFlag(NodeFlag.Indexed)) return load<Node | null>(slotFor(map, bytes.start, bytes.length));
  for (let entry = map.firstChild; entry !== null; entry = entry!.next) {
    if (hasKey(entry, bytes.start, bytes.length)) return entry;
  }
  return null;
}

function hasWideKey(entry: Node): bool {
  for (let offset = 0; offset < entry.keySize; offset += 16) {
    const highBits = i8x16.bitmask(v128.load(entry.keyData + offset));
    if (highBits != 0 && ctz(highBits) < entry.keySize - offset) return true;
  }
  return false;
}

/** This makes a map ready for lookups, once it has all its entries. Of equal keys the last one wins. */
export function sealMap(map: Node): void {
  const replaced = map.dataSize > LARGEST_UNINDEXED ? buildTable(map) : buildFilter(map);
  if (replaced > 0) dropReplaced(map);
}

/** A replaced entry loses its parent, until `dropReplaced` unlinks it. */
function replace(earlier: Node, later: Node): void {
  earlier.parent = null;
  later.setFlag(NodeFlag.Repeated | NodeFlag.HoldsRepeated);
}

function buildFilter(map: Node): i32 {
  let replaced = 0;
  for (let entry = map.firstChild; entry !== null; entry = entry!.next) {
    const bit = filterBit(entry.keySize, entry.keySize > 0 ? byteAt(entry.keyData + entry.keySize - 1) : 0);
    if (hasWideKey(entry)) map.setFlag(NodeFlag.WideKeys);
    if ((map.lookup & bit) != 0) {
      for (let earlier = map.firstChild; earlier !== null && earlier !== entry; earlier = earlier!.next) {
        if (!hasKey(earlier, entry.keyData, entry.keySize)) continue;
        replace(earlier, entry);
        replaced++;
      }
    }
    map.lookup |= bit;
  }
  return replaced;
}

function buildTable(map: Node): i32 {
  const slots = 1 << (33 - clz(map.dataSize));
  map.lookup = allocate(4 + (slots << 2));
  map.setFlag(NodeFlag.Indexed);
  store<u32>(map.lookup, slots);
  memory.fill(map.lookup + 4, 0, slots << 2);
  let replaced = 0;
  for (let entry = map.firstChild; entry !== null; entry = entry!.next) {
    const slot = slotFor(map, entry.keyData, entry.keySize);
    const earlier = load<Node | null>(slot);
    if (earlier !== null) {
      replace(earlier, entry);
      replaced++;
    }
    store<Node>(slot, entry);
  }
  return replaced;
}

function dropReplaced(map: Node): void {
  let kept: Node | null = null;
  for (let entry = map.firstChild; entry !== null; entry = entry!.next) {
    if (entry.parent === null) {
      map.dataSize--;
      continue;
    }
    if (kept === null) map.data = changetype<usize>(entry);
    else kept.next = entry;
    kept = entry;
  }
  map.setFlag(NodeFlag.HoldsRepeated);
}
