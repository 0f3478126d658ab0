import type { IConstruct } from 'constructs';
import * as z from 'zod';
import type { NotAllowed } from './exclusive.js';

type DeepReadonly<T> = T extends IConstruct | string | number | boolean | null | undefined
  ? T
  : { readonly [Key in keyof T]: DeepReadonly<T[Key]> };

type Same<A, B> = [DeepReadonly<A>, DeepReadonly<B>] extends [DeepReadonly<B>, DeepReadonly<A>] ? true : false;

type AnyKey<Union> = Union extends unknown ? keyof Union : never;

type ValueAt<Union, Key> = Union extends unknown
  ? Key extends keyof Union
    ? Exclude<Union[Key], NotAllowed<string>>
    : undefined
  : never;

/** A union as one object, without the keys that only the compiler's errors need. A refinement keeps its arms apart. */
type Merged<Union> = {
  [Key in AnyKey<Union> as [ValueAt<Union, Key>] extends [undefined] ? never : Key]: ValueAt<Union, Key>;
};

type MergedIfObject<T> = [NonNullable<T>] extends [IConstruct | readonly unknown[]]
  ? T
  : [NonNullable<T>] extends [object]
    ? Merged<NonNullable<T>> | Extract<T, null | undefined>
    : T;

type Agrees<Prop, Input> = Same<Prop, Input> extends true ? true : Same<MergedIfObject<Prop>, MergedIfObject<Input>>;

type Agreeing<Props, Shape> = {
  readonly [Key in keyof Props]: Key extends keyof Shape
    ? Agrees<Props[Key], z.input<Shape[Key]>> extends true
      ? unknown
      : { readonly 'the schema must accept exactly': Props[Key] }
    : never;
};

type NoOtherKeys<Props, Shape> = { readonly [Key in Exclude<keyof Shape, keyof Props>]: never };

/**
 * The run-time check of an interface, or of a union of them. It compiles only if both have the same keys, which take
 * the same values.
 */
export function schemaOf<Props>() {
  return <Shape extends z.ZodRawShape>(
    shape: Shape & NoInfer<Agreeing<Merged<Props>, Shape> & NoOtherKeys<Merged<Props>, Shape>>,
  ) => z.strictObject<Shape>(shape);
}
