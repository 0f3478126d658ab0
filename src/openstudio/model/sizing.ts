import { toMebibytes } from '../../kubernetes/quantity.js';
import { amountOf } from '../../props/fields.js';
import { type Resources, requested } from '../../workload/pod/resources.js';

export interface Requests {
  readonly cpu: string;
  readonly memory: string;
}

/** A default request is not added beside a limit, which it could exceed; Kubernetes then requests the limit. */
export function withDefaultRequests(given: Resources | undefined, defaults: Requests): Resources {
  const missing = Object.entries(defaults).filter(([resource]) => requested(given, resource) === undefined);
  return { ...given, requests: { ...Object.fromEntries(missing), ...given?.requests } };
}

type Amounts = Readonly<Record<string, Parameters<typeof amountOf>[0] | undefined>>;

/** The memory that the user gave a container to work with. A request of 0 is no request, so the limit counts then. */
export function givenMemoryMib(given: { readonly requests?: Amounts; readonly limits?: Amounts } | undefined) {
  return [given?.requests?.memory, given?.limits?.memory]
    .map((amount) => toMebibytes(amountOf(amount ?? 0)))
    .find((mebibytes) => mebibytes > 0);
}

/** The same for CPUs. */
export function cpusOf(given: Resources | undefined, defaults: Requests): number {
  const amounts = [given?.requests?.cpu, given?.limits?.cpu, defaults.cpu];
  return amounts.map((amount) => Number(amountOf(amount ?? 0).nanos) / 1e9).find((cpus) => cpus > 0) ?? 0;
}

export function memoryMibOf(given: Resources | undefined, defaults: Requests): number {
  return givenMemoryMib(given) ?? toMebibytes(amountOf(defaults.memory));
}
