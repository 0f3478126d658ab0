export const DEEPEST_NESTING = 200;
export const TOO_DEEP = `nested more than ${DEEPEST_NESTING} levels deep; flatten it`;
export const MOST_VALUES = 2_000_000;

const MOST_ALIASED_VALUES = 1_000_000;
const MOST_ALIASED_MIB = 64;

/** What a value comes to with its aliases written out. */
export interface Size {
  readonly values: number;
  readonly characters: number;
  readonly height: number;
}

/** Counts what the aliases of one file stand for, as a few lines of them can stand for gigabytes. */
export class AliasBudget {
  private values = 0;
  private characters = 0;

  spend({ values, characters }: Size): void {
    this.values += values;
    this.characters += characters;
  }

  get problem(): string | undefined {
    if (this.values > MOST_ALIASED_VALUES)
      return `aliases expand to over ${MOST_ALIASED_VALUES} values; split the file`;
    const isTooLong = this.characters > MOST_ALIASED_MIB * 2 ** 20;
    return isTooLong ? `aliases expand to over ${MOST_ALIASED_MIB} MiB of text; split the file` : undefined;
  }
}

/** @param known the lists and mappings measured before */
export function sizeOf(value: unknown, known: ReadonlyMap<unknown, Size>): Size {
  if (typeof value !== 'object' || value === null) {
    return { values: 1, characters: typeof value === 'string' ? value.length : 0, height: 0 };
  }
  const measured = known.get(value);
  if (measured) return measured;
  const total = { values: 1, characters: 0, height: 1 };
  for (const item of Array.isArray(value) ? value : [...Object.keys(value), ...Object.values(value)]) {
    const { values, characters, height } = sizeOf(item, known);
    total.values += values;
    total.characters += characters;
    total.height = Math.max(total.height, height + 1);
  }
  return total;
}
