import type { Resource } from '../../kubernetes/resource.js';
import type { Severity } from './finding.js';
import type { Inventory } from './inventory.js';

export interface Hazard {
  readonly on: Resource;
  /** The field to point at. A list's items go by their index. */
  readonly field?: readonly string[];
  /** The other objects it takes. Any of them may waive it, and it is a warning unless they surely go together. */
  readonly involving?: readonly Resource[];
  /** What ties it to those: a name, only their labels, or a name that crosses namespaces. @default 'name' */
  readonly link?: 'name' | 'labels' | 'name anywhere';
  /** Further objects that may waive it, whose part in it the rule has judged by itself. */
  readonly waivedBy?: readonly Resource[];
  /** @default 'error' */
  readonly severity?: Severity;
  readonly message: string;
  readonly remedy: string;
}

/** A hazard that is still to be given its object. */
export type Problem = Omit<Hazard, 'on'>;

export type Rule = (inventory: Inventory) => Iterable<Hazard>;
