import { Problem } from '../problem.ts';

/** The shortest BCP 47 form (`fra` is `fr`), or null for `und` and for what is not a tag. */
export function canonicalTag(tag: string | null | undefined): string | null {
  try {
    const [canonical] = Intl.getCanonicalLocales(tag?.trim().replaceAll('_', '-') ?? []);
    return canonical === undefined || canonical === 'und' ? null : canonical;
  } catch {
    return null;
  }
}

/** The language without its script or region, for telling whether two tags mean the same one. */
export function primaryLanguage(tag: string | null | undefined): string | null {
  return canonicalTag(tag)?.split('-')[0] ?? null;
}

export function requireTag(code: string): string {
  // BCP 47 reserves longer first parts, so "French" is well formed, yet is no language's tag.
  if ((primaryLanguage(code)?.length ?? Infinity) <= 3) return canonicalTag(code)!;
  throw new Problem(`"${code}" is not a language code. Use a BCP 47 tag, such as fr, es or mdw`);
}
