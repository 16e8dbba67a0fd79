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
