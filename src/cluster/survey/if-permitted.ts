import { MissingPermission } from '../api/refusal.js';

/** Gives undefined for a read that the login may not make, so that only the checks that need it are left out. */
export type IfPermitted = <Result>(read: Promise<Result>) => Promise<Result | undefined>;

export function notingIn(unread: Set<string>): IfPermitted {
  return (read) =>
    read.catch((error) => {
      if (!(error instanceof MissingPermission)) throw error;
      unread.add(error.message);
      return undefined;
    });
}
