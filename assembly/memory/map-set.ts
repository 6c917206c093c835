/** This set shares its code with `Map`, where `Set` brings half a kilobyte of its own for each kind of item. */
export class MapSet<T> {
  private readonly items: Map<T, T> = new Map<T, T>();

  get size(): i32 {
    return this.items.size;
  }

  has(item: T): bool {
    return this.items.has(item);
  }

  add(item: T): void {
    this.items.set(item, item);
  }

  values(): T[] {
    return this.items.keys();
  }
}
