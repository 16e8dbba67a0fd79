/** Seconds, from 95.5, 1:35,5 or 0:01:35. */
export function readTime(typed: string): number | undefined {
  if (!/^(\d+:){0,2}\d+([.,]\d+)?$/.test(typed.trim())) return undefined;
  return typed.split(':').reduce((sum, part) => 60 * sum + Number(part.replace(',', '.')), 0);
}
