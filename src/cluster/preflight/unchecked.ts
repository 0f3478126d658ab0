import { toResource } from '../../kubernetes/resource.js';
import { type Check, finding } from './check.js';

const PERMISSIONS = toResource({ object: { apiVersion: 'v1', kind: 'Cluster', metadata: { name: 'permissions' } } });

/** What the other checks had to leave out. */
export const reportUnchecked: Check = function* ({ encrypted, unread }) {
  for (const on of encrypted) {
    yield finding('not-checked', 'warning', on, {
      message: 'it is encrypted with SOPS, so its values were not compared with those in use',
      remedy: 'to check it too, give the output of sops --decrypt in its place',
    });
  }
  for (const remedy of unread) {
    const message = 'something could not be read, so the checks that need it were left out';
    yield finding('not-checked', 'warning', PERMISSIONS, { message, remedy });
  }
};
