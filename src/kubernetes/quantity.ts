/** A Kubernetes quantity, exact to the nano-unit as on the API server. */
export interface Quantity {
  readonly nanos: bigint;
  readonly notation: 'binary' | 'decimal' | 'exponent';
}

const NANOS_PER_UNIT = 10n ** 9n;
const LARGEST_NANOS = (2n ** 63n - 1n) * NANOS_PER_UNIT;
const BINARY_SUFFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const SYNTAX = /^\+?(?=\.?\d)(\d{0,30})(?:\.(\d{0,30}))?(?:([KMGTPE]i)|[eE]([+-]?\d{1,2})|([numkMGTPE]))?$/;

/** Undefined for anything but a quantity from 0 to 2^63 - 1. */
export function parseQuantity(value: unknown): Quantity | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const match = SYNTAX.exec(String(value));
  if (!match) return undefined;
  const [, whole, fraction = '', binary, exponent, decimal = ''] = match;

  const digits = BigInt(`${whole}${fraction}`) * 1024n ** BigInt(BINARY_SUFFIXES.indexOf(binary ?? ''));
  const powerOfTen = 3 * DECIMAL_SUFFIXES.indexOf(decimal) + Number(exponent ?? 0) - fraction.length;
  const scale = 10n ** BigInt(Math.abs(powerOfTen));
  const nanos = powerOfTen >= 0 ? digits * scale : (digits + scale - 1n) / scale;
  if (nanos > LARGEST_NANOS) return undefined;
  return { nanos, notation: binary ? 'binary' : exponent ? 'exponent' : 'decimal' };
}

/** The spelling the API server stores, so that a live object never differs from its manifest. */
export function formatQuantity({ nanos, notation }: Quantity): string {
  if (nanos === 0n) return '0';
  if (notation === 'binary' && nanos % NANOS_PER_UNIT === 0n && nanos >= 1024n * NANOS_PER_UNIT) {
    const [digits, steps] = divideOut(nanos / NANOS_PER_UNIT, 1024n);
    return `${digits}${BINARY_SUFFIXES[steps]}`;
  }
  const [digits, steps] = divideOut(nanos, 1000n);
  const exponent = 3 * steps - 9;
  return notation === 'exponent' && exponent !== 0 ? `${digits}e${exponent}` : `${digits}${DECIMAL_SUFFIXES[steps]}`;
}

/** The server rounds resource requests, limits and claim sizes up to a thousandth. */
export function roundUpToMilli({ nanos, notation }: Quantity): Quantity {
  const milli = 10n ** 6n;
  return { nanos: ((nanos + milli - 1n) / milli) * milli, notation };
}

export function toMebibytes({ nanos }: Quantity): number {
  return Number(nanos / NANOS_PER_UNIT) / 2 ** 20;
}

function divideOut(value: bigint, base: bigint): [digits: bigint, steps: number] {
  let digits = value;
  let steps = 0;
  while (digits % base === 0n) {
    digits /= base;
    steps += 1;
  }
  return [digits, steps];
}
