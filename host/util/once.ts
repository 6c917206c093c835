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
