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
