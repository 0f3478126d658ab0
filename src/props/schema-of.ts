import type { IConstruct } from 'constructs';
import * as z from 'zod';

type DeepReadonly<T> = T extends IConstruct | string | number | boolean | null | undefined
  ? T
  : { readonly [Key in keyof T]: DeepReadonly<T[Key]> };

type Accepted<Schema> = DeepReadonly<z.input<Schema>>;

type Same<A, B> = [A, B] extends [B, A] ? true : false;

type Agreeing<Props, Shape> = {
  readonly [Key in keyof Props | keyof Shape]: Key extends keyof Props & keyof Shape
    ? Same<DeepReadonly<Props[Key]>, Accepted<Shape[Key]>> extends true
      ? unknown
      : { readonly 'the schema must accept exactly': Props[Key] }
    : never;
};

/** The run-time check of an interface. It compiles only if both have the same keys, which take the same values. */
export function schemaOf<Props>() {
  return <Shape extends z.ZodRawShape>(shape: Shape & NoInfer<Agreeing<Props, Shape>>) => z.strictObject<Shape>(shape);
}
