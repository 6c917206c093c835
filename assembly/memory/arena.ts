/**
 * This is the module's only allocator: a pointer that moves up, and back to a mark when a call is over. The compiler
 * driver routes AssemblyScript's own allocations here. Since the arena is rewound, a global may keep the value that it
 * starts with, but never one that was made during a call.
 */

/** AssemblyScript keeps an object's class id and byte size just before it. */
const HEADER: usize = 8;
const PAGE_BITS: usize = 16;
const MAX_PAGES: usize = 65535;
/** Readers stop here, so that a quarter of the address space is left for the rules. */
const READER_CEILING: usize = 0xc000_0000;
/** Vectors may be loaded this far past the end of any block, and stored this far past the last one. */
const SLACK: usize = 32;

let base: usize = 0;
let floor: usize = 0;
let releases: u32 = 0;
let top: usize = 0;
let limit: usize = 0;

function grow(size: usize): void {
  if (top == 0) top = (__heap_base + 15) & ~15;
  const needed = <usize>(((<u64>top + <u64>size + <u64>SLACK) >> <u64>PAGE_BITS) + 1);
  const pages = <usize>memory.size();
  if (needed > pages) {
    const wanted = max(needed, min(pages + max<usize>(pages >> 1, 2), MAX_PAGES));
    if (needed > MAX_PAGES || memory.grow(<i32>(wanted - pages)) < 0) unreachable();
  }
  limit = ((<usize>memory.size()) << PAGE_BITS) - SLACK;
}

export function allocate(size: usize): usize {
  const aligned = (size + 3) & ~3;
  if (aligned >= limit - top) grow(aligned);
  const block = top;
  top = block + aligned;
  return block;
}

export function allocateObject(size: usize, id: u32): usize {
  const block = inline.always(allocate(size + HEADER));
  store<u32>(block, id);
  store<u32>(block, <u32>size, 4);
  return block + HEADER;
}

export function resizeObject(object: usize, size: usize): usize {
  const oldSize = <usize>load<u32>(object - 4);
  if (size <= oldSize) {
    store<u32>(object - 4, <u32>size);
    return object;
  }
  const moved = allocateObject(size, load<u32>(object - HEADER));
  // Most are a few words, for which `memory.copy` is slow.
  for (let at: usize = 0; at < oldSize; at += 16) v128.store(moved + at, v128.load(object + at));
  return moved;
}

/** This gives the place to which `release` can return. */
export function mark(): usize {
  return allocate(0);
}

/** This frees all that was allocated since `place` was marked. */
export function release(place: usize): void {
  top = place;
  floor = min(floor, place);
  releases++;
}

/** This lets all that is allocated so far outlive the call. */
export function keep(): void {
  floor = mark();
}

export function releaseUnkept(): void {
  release(floor);
}

/** This changes whenever memory is freed. An object that outlives a call stamps its caches with it. */
export function epoch(): u32 {
  return releases;
}

/** The entry calls this once, when the globals have their values. */
export function keepForever(): void {
  base = mark();
  keep();
}

export function releaseAll(): void {
  release(base);
}

export function isNearlyFull(): bool {
  return top > READER_CEILING;
}
