declare const reason: unique symbol;

/** No value has this type. The compiler prints it in its error, and so gives the reader the reason. */
export interface NotAllowed<Reason extends string> {
  readonly [reason]: Reason;
}
