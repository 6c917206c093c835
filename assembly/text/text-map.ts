import { allocate } from "../memory/arena";
import { commonLength } from "./units";

const FIRST_CAPACITY: u32 = 4;

@unmanaged
class Slot {
  /** The hash is kept here, so that a search reads no key but the right one. */
  hash: u32;
  key: string | null;
  value: usize;
}

function hashOf(text: string): u32 {
  const size = text.length << 1;
  let hash = <u64>size;
  for (let at = 0; at < size; at += 8) {
    const excessBits = <u64>(max(at + 8 - size, 0) << 3);
    hash = (hash ^ ((load<u64>(changetype<usize>(text) + at) << excessBits) >> excessBits)) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  }
  return <u32>hash;
}

/** This serves large maps from strings to objects: it takes one search where `Map` takes `has` and `get`. */
export class TextMap<V> {
  size: u32 = 0;
  private capacity: u32 = 0;
  private slots: usize = 0;

  get(key: string): V | null {
    return changetype<V | null>(this.size == 0 ? 0 : this.slotFor(key, hashOf(key)).value);
  }

  /** The key must not be there yet. */
  add(key: string, value: V): V {
    if (++this.size * 4 > this.capacity * 3) this.grow();
    this.put(key, hashOf(key), changetype<usize>(value));
    return value;
  }

  private put(key: string, hash: u32, value: usize): void {
    const slot = this.slotFor(key, hash);
    slot.hash = hash;
    slot.key = key;
    slot.value = value;
  }

  /** This gives the slot that holds `key`, or that would hold it. */
  private slotFor(key: string, hash: u32): Slot {
    let index = hash;
    while (true) {
      const slot = changetype<Slot>(this.slots + (index++ & (this.capacity - 1)) * offsetof<Slot>());
      const held = slot.key;
      if (held === null) return slot;
      if (slot.hash == hash && held.length == key.length && commonLength(key, held, 0, key.length) == key.length)
        return slot;
    }
  }

  private grow(): void {
    const start = this.slots;
    const end = start + this.capacity * offsetof<Slot>();
    this.capacity = max(this.capacity << 1, FIRST_CAPACITY);
    this.slots = allocate(this.capacity * offsetof<Slot>());
    memory.fill(this.slots, 0, this.capacity * offsetof<Slot>());
    for (let at = start; at < end; at += offsetof<Slot>()) {
      const slot = changetype<Slot>(at);
      if (slot.key !== null) this.put(slot.key!, slot.hash, slot.value);
    }
  }
}
