import type { Resource } from '../../kubernetes/resource.js';
import type { Severity } from './finding.js';
import type { Inventory } from './inventory.js';

export interface Hazard {
  readonly on: Resource;
  /** The field to point at. */
  readonly field?: readonly string[];
  /** The other objects it takes. Any of them may waive it, and it is a warning unless they surely go together. */
  readonly involving?: readonly Resource[];
  /** Further objects that may waive it. */
  readonly waivedBy?: readonly Resource[];
  /** @default 'error' */
  readonly severity?: Severity;
  readonly message: string;
  readonly remedy: string;
}

export type Rule = (inventory: Inventory) => Iterable<Hazard>;
