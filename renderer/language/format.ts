/** Numbers, times and names as the interface's language writes them. */
import i18next from 'i18next';

const made = new Map<string, unknown>();

/** Making an Intl formatter takes far longer than using one. */
function formatter<T>(name: string, make: (language: string) => T): T {
  const key = `${i18next.language} ${name}`;
  if (!made.has(key)) made.set(key, make(i18next.language));
  return made.get(key) as T;
}

const inUnit = (unit: string, value: number) =>
  formatter(unit, (tag) => new Intl.NumberFormat(tag, { style: 'unit', unit, maximumFractionDigits: 1 })).format(value);

export function duration(seconds: number): string {
  if (seconds < 90) return inUnit('second', Math.round(seconds));
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return inUnit('minute', minutes);
  return [inUnit('hour', Math.floor(minutes / 60)), minutes % 60 ? inUnit('minute', minutes % 60) : '']
    .join(' ')
    .trim();
}

/** 1:05, or 1:02:05. */
export function clock(seconds: number): string {
  const whole = Math.floor(seconds);
  const two = (value: number) => String(value % 60).padStart(2, '0');
  const minutes = Math.floor(whole / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`}:${two(whole)}`;
}

export const size = (bytes: number) =>
  bytes < 1e9 ? inUnit('megabyte', Math.round(bytes / 1e6)) : inUnit('gigabyte', bytes / 1e9);

export const percent = (share: number) =>
  formatter('percent', (tag) => new Intl.NumberFormat(tag, { style: 'percent' })).format(share);

export const moment = (date: Date | string) =>
  formatter('moment', (tag) => new Intl.DateTimeFormat(tag, { dateStyle: 'medium', timeStyle: 'short' })).format(
    new Date(date),
  );

/** A date of which only the year, or the year and month, may be known. */
export function day(date: string): string {
  if (date.length <= 4 || Number.isNaN(Date.parse(date))) return date;
  const options = {
    year: 'numeric',
    month: 'short',
    day: date.length > 7 ? 'numeric' : undefined,
    timeZone: 'UTC',
  } as const;
  return formatter(`day ${date.length}`, (tag) => new Intl.DateTimeFormat(tag, options)).format(new Date(date));
}

export const languageName = (tag: string) =>
  formatter('language', (own) => new Intl.DisplayNames(own, { type: 'language' })).of(tag) ?? tag;

export const fileName = (path: string) => path.split(/[\\/]/).at(-1)!;

/** 1:05.250 */
export const exactClock = (seconds: number) =>
  clock(seconds) + (Math.floor((seconds % 1) * 1000) / 1000).toFixed(3).slice(1);

/** By this computer's clock, as 2031-11-30. */
export const today = (now = new Date()) =>
  new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);

export const monthName = (month: number) =>
  formatter('month', (tag) => new Intl.DateTimeFormat(tag, { month: 'long' })).format(new Date(2000, month - 1));

/** From 11-30. */
export const dayOfYear = (date: string) =>
  formatter('day of year', (tag) => new Intl.DateTimeFormat(tag, { month: 'long', day: 'numeric' })).format(
    new Date(`2000-${date}T12:00`),
  );
