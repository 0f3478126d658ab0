export class Multimap<Key, Value> extends Map<Key, Value[]> {
  add(key: Key, value: Value): void {
    const values = this.get(key);
    if (values) values.push(value);
    else this.set(key, [value]);
  }

  all(key: Key): readonly Value[] {
    return this.get(key) ?? [];
  }
}

/** The first few items, without producing the rest. */
export function take<Item>(items: Iterable<Item>, count: number): Item[] {
  const taken: Item[] = [];
  for (const item of items) {
    if (taken.push(item) === count) break;
  }
  return taken;
}
