/** A mistake the user can fix. The command line prints its message alone, and exits with 2. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}

/** The message of an InputError. Any other error is thrown on. */
export function messageOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  throw error;
}
