/** This is a stable merge sort, a kilobyte smaller than the standard library's. */
export function sorted<T>(items: T[], compare: (a: T, b: T) => i32): T[] {
  const count = items.length;
  let from = items.slice();
  let to = items.slice();
  for (let width = 1; width < count; width <<= 1) {
    for (let at = 0; at < count; ) {
      const middle = min(at + width, count);
      const end = min(middle + width, count);
      for (let left = at, right = middle; at < end; at++) {
        const takesLeft = right == end || (left < middle && compare(from[left], from[right]) <= 0);
        to[at] = from[takesLeft ? left++ : right++];
      }
    }
    const merged = to;
    to = from;
    from = merged;
  }
  return from;
}
