import { isMapping } from '../../manifests/object.js';
import { asNumber, asText, type ChartValues } from '../values/chart-values.js';

/** Props in the making. Each remembers its values key, so that an error can name what the user wrote. */
export class PropsDraft {
  readonly props: Record<string, unknown> = {};
  private readonly origins = new Map<string, string>();

  constructor(readonly values: ChartValues) {}

  /** @param prop a path such as `exposure[0].port` */
  set(prop: string, value: unknown, key?: string): void {
    if (key !== undefined) this.origins.set(prop, key);
    if (value === undefined) return;
    const steps = prop.split(/\]?\.|\[/);
    let parent: object = this.props;
    for (const [index, step] of steps.slice(0, -1).entries()) {
      if (!Object.hasOwn(parent, step)) Reflect.set(parent, step, /^\d+$/.test(steps[index + 1] ?? '') ? [] : {});
      parent = Reflect.get(parent, step);
    }
    Reflect.set(parent, String(steps.at(-1)), value);
  }

  text(prop: string, key: string): unknown {
    return this.copy(prop, key, asText(this.values.required(key)));
  }

  number(prop: string, key: string): number {
    return Number(this.copy(prop, key, asNumber(this.values.required(key))));
  }

  optional(prop: string, key: string, convert = (value: unknown) => value): unknown {
    const value = convert(this.values.optional(key));
    return this.copy(prop, key, isEmpty(value) ? undefined : value);
  }

  /** The values key behind a field of the props. */
  keyOf(field: string): string {
    const known = [...this.origins.keys()].filter((prop) =>
      `${field}.`.replaceAll('[', '.[').startsWith(`${prop.replaceAll('[', '.[')}.`),
    );
    const [prop = ''] = known.sort((a, b) => b.length - a.length);
    return (this.origins.get(prop) ?? '') + field.slice(prop.length);
  }

  private copy(prop: string, key: string, value: unknown): unknown {
    this.set(prop, value, key);
    return value;
  }
}

function isEmpty(value: unknown): boolean {
  return isMapping(value) && Object.keys(value).length === 0;
}
