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

const SHORTHANDS = new Map([
  ['@hourly', '0 * * * *'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@weekly', '0 0 * * 0'],
  ['@monthly', '0 0 1 * *'],
  ['@yearly', '0 0 1 1 *'],
  ['@annually', '0 0 1 1 *'],
]);
const RANGE = /^(?:[*?]|(\w+)(?:-(\w+))?)(?:\/(0*[1-9]\d{0,8}))?$/;

const wordsOf = (written: string) => (SHORTHANDS.get(written) ?? written).trim().split(/ +/);

/** None, if it is no range of this field. */
function valuesIn(range: string, { least, most, names = '' }: CronField): number[] {
  const [whole, from, to, step] = RANGE.exec(range.toLowerCase()) ?? [];
  const amount = (word: string) => (/^\d+$/.test(word) ? Number(word) : least + names.split(' ').indexOf(word));
  const first = from === undefined ? least : amount(from);
  const last = to !== undefined ? amount(to) : from === undefined || step ? most : first;
  if (whole === undefined || first < least || last < first || last > most) return [];
  const stride = Number(step ?? 1);
  return Array.from({ length: Math.floor((last - first) / stride) + 1 }, (_, index) => first + index * stride);
}

function isSchedule(written: string): boolean {
  const words = wordsOf(written);
  const fits = (field: CronField, index: number) =>
    words[index]?.split(',').every((range) => valuesIn(range, field).length > 0);
  return words.length === FIELDS.length && FIELDS.every(fits);
}

const DAY_SECONDS = 24 * 3600;
/** Dates and weekdays repeat after 28 years. Two rounds hold every gap. */
const CALENDAR_DAYS = 2 * 28 * 365.25;

/** The longest time from one run of a valid schedule to the next. Undefined if it never runs, as on 31 February. */
export function longestGapSeconds(written: string): number | undefined {
  const ranges = wordsOf(written).map((word) => word.split(','));
  const [minutes = [], hours = [], days = [], months = [], weekdays = []] = FIELDS.map((field, index) =>
    ranges[index]?.flatMap((range) => valuesIn(range, field)),
  );
  // When both the day and the weekday are restricted, either is enough.
  const needsBoth = [ranges[2], ranges[4]].flat().some((range) => /^[*?](\/0*1)?$/.test(range ?? ''));
  const isDue = (day: number) => {
    const date = new Date(day * 1000);
    const matches = [days.includes(date.getUTCDate()), weekdays.includes(date.getUTCDay())];
    return months.includes(date.getUTCMonth() + 1) && (needsBoth ? !matches.includes(false) : matches.includes(true));
  };
  const dueDays = Array.from({ length: CALENDAR_DAYS }, (_, index) => index * DAY_SECONDS).filter(isDue);
  if (dueDays.length === 0) return undefined;
  const times = hours.flatMap((hour) => minutes.map((minute) => (hour * 60 + minute) * 60)).sort((a, b) => a - b);
  return Math.max(widestStep(times), widestStep(dueDays) - (Math.max(...times) - Math.min(...times)));
}

function widestStep(ascending: readonly number[]): number {
  return ascending.reduce((widest, value, index) => Math.max(widest, value - (ascending[index - 1] ?? value)), 0);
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
