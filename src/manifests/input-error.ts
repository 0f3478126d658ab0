/** A mistake the user can fix. The command line prints its message alone, and exits with 2. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}
