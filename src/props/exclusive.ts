/**
 * The type of a prop that cannot be used here. The compiler prints it in its error, and so gives the reader the
 * reason. It is a literal so that the compiler can tell which arm of a union was meant.
 */
export type NotAllowed<Reason extends string> = `not allowed: ${Reason}`;

/**
 * The props of a constructor, where they are a union. The extra arm makes the compiler report the prop at fault
 * first; without one it starts with the whole argument.
 */
export type Explained<Props> = Props | NotAllowed<'text in place of props'>;

/** For a type that a construct would fit by accident, as it has a name. */
export interface NoConstruct {
  readonly node?: NotAllowed<'a construct does not go here; write plain fields, such as { name: construct.name }'>;
}
