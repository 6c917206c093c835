/** Computes a value when it is first needed. */
export function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= compute();
    return value;
  };
}

/** Computes a map's value for a key when it is first needed. */
export function getOrSet<K, V>(map: Map<K, V> | WeakMap<K & object, V>, key: K, compute: () => V): V {
  const known = map as Map<K, V>;
  if (!known.has(key)) known.set(key, compute());
  return known.get(key) as V;
}

const MOST_REMEMBERED = 10_000;

/** This saves work on keys that come many times over. It forgets them all now and then, so its memory is bounded. */
export function remembering<K, V extends NonNullable<unknown> | null>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => {
    let value = known.get(key);
    if (value !== undefined) return value;
    if (known.size === MOST_REMEMBERED) known.clear();
    value = compute(key);
    known.set(key, value);
    return value;
  };
}
