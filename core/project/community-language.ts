import { canonicalTag, primaryLanguage } from '../formats/language.ts';
import { length } from '../formats/spans.ts';
import type { Segment } from '../transcript.ts';

type Speech = Pick<Segment, 'start' | 'end' | 'language'>;

interface Languages {
  /** The community language's tag, if it is known; `und` counts as not known. */
  code?: string;
  contact?: string[];
}

/** The given code, or else the language with most speech that is not a contact language. */
export function communityLanguage(speech: Speech[], { code, contact = [] }: Languages): string | null {
  const given = canonicalTag(code);
  if (given) return given;
  const seconds = new Map<string | null, number>();
  for (const [tag, spans] of Map.groupBy(speech, ({ language }) => language)) {
    const language = primaryLanguage(tag);
    seconds.set(
      language,
      spans.reduce((sum, span) => sum + length(span), seconds.get(language) ?? 0),
    );
  }
  const excluded = new Set(contact.map(primaryLanguage));
  // Only widely spoken languages have two-letter tags: a little of one among untagged speech is not the community's.
  const candidates = [...seconds].filter(
    ([tag, time]) => tag && !excluded.has(tag) && (tag.length > 2 || time >= (seconds.get(null) ?? 0)),
  );
  return candidates.sort(([a, timeA], [b, timeB]) => timeB - timeA || (a! < b! ? -1 : 1))[0]?.[0] ?? null;
}

/** Speech with no language marked counts as the community's. */
export function isCommunityLanguage(tag: string | null, community: string | null): boolean {
  return [null, primaryLanguage(community)].includes(primaryLanguage(tag));
}

/** The segments whose text a person wrote or checked, in the community's language or with no language marked. */
export function communitySegments<T extends Speech & Pick<Segment, 'text' | 'draft'>>(
  segments: T[],
  languages: Languages,
): T[] {
  const checked = segments.filter((segment) => segment.text && !segment.draft && length(segment) > 0);
  const community = communityLanguage(checked, languages);
  const tags = [...new Set(checked.map(({ language }) => language))];
  const wanted = new Set(tags.filter((tag) => isCommunityLanguage(tag, community)));
  return checked.filter(({ language }) => wanted.has(language));
}

export function contactLanguages({ contact = [], code }: Languages): (tag: string | null) => boolean {
  const tags = new Set(contact.map(primaryLanguage));
  return (tag) => tags.has(primaryLanguage(tag)) && !isCommunityLanguage(tag, code ?? null);
}
