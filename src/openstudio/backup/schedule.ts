import * as z from 'zod';

interface CronField {
  readonly least: number;
  readonly most: number;
  readonly names?: string;
}

const FIELDS: readonly CronField[] = [
  { least: 0, most: 59 },
  { least: 0, most: 23 },
  { least: 1, most: 31 },
  { least: 1, most: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec' },
  { least: 0, most: 6, names: 'sun mon tue wed thu fri sat' },
];

const SHORTHAND = /^@(hourly|daily|midnight|weekly|monthly|yearly|annually)$/;
const RANGE = /^(?:[*?]|(\w+)(?:-(\w+))?)(?:\/0*[1-9]\d{0,8})?$/;

function isRange(written: string, { least, most, names = '' }: CronField): boolean {
  const [whole, from = `${least}`, to = from] = RANGE.exec(written.toLowerCase()) ?? [];
  const amount = (word: string) => (/^\d+$/.test(word) ? Number(word) : least + names.split(' ').indexOf(word));
  return whole !== undefined && least <= amount(from) && amount(from) <= amount(to) && amount(to) <= most;
}

function isSchedule(written: string): boolean {
  const words = written.trim().split(/ +/);
  const fits = (field: CronField, index: number) => words[index]?.split(',').every((range) => isRange(range, field));
  return SHORTHAND.test(written) || (words.length === FIELDS.length && FIELDS.every(fits));
}

export const schedule = z
  .string()
  .refine(isSchedule, "expected minute, hour, day, month and weekday (0 to 6), such as '0 3 * * *' for 03:00 each day");

function isTimeZone(timeZone: string): boolean {
  try {
    // Intl also takes offsets and any case, which Kubernetes does not.
    return /^[A-Z]/.test(timeZone) && Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const timeZone = z.string().refine(isTimeZone, "expected a time zone such as 'America/Denver' or 'UTC'");
