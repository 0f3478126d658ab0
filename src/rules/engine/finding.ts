export type Severity = 'error' | 'warning';

/** As `--output json` prints it. */
export interface Finding {
  readonly rule: string;
  readonly severity: Severity;
  readonly object: { readonly kind: string; readonly name: string; readonly namespace: string | null };
  /** What will happen. */
  readonly message: string;
  readonly remedy: string;
  readonly file: string | null;
  readonly line: number | null;
}
