/** What a tier's name says that it holds, in the conventions of ELAN, Toolbox, FLEx and SayMore. */
import { canonicalTag } from '../language.ts';
import type { Tier } from './document.ts';

/** The first that fits decides: `utterance_translation` is a translation, `phonetic_transcription` phonetic. */
const roles = [
  ['other', /^(notes?|nt|notas?|not(es|iz\w*)|comm?ent\w*|komment\w*|remar\w+|\w*markers?|gest\w*|gaze|noises?)$/],
  ['other', /^(gloss\w*|glosa\w*|ge|gl|gn|pos|ps|morph\w*|morf\w*|mb|lemma\w*|topics?|events?)$/],
  ['language', /^(lang|languages?)$/],
  ['words', /^(words?|wd|wort|worter|mots?|palabras?|palavras?|tokens?|syllables?|phones?|phonemes?)$/],
  ['translation', /^(ft\w{0,3}|tf\w?|transl\w*|trad|tradu\w+|ubersetz\w+|vertaling|terjemahan|перевод|gls|free)$/],
  ['labels', /^(id|ref|refs|reference|segnum|title|paragraph)$/],
  ['phonetic', /^(ipa|ph|phonetic\w*|phonetique|fonetic\w+|fonipa)$/],
  ['transcription', /^(tx|txt|trs|transcri\w+|transkri\w+|trascri\w+|orth\w*|orto\w*)$/],
  ['speech', /^(texte?|texto|utterances?|spch|speech|sentences?|phrases?|au[sß]+erung)$/],
] as const;

export type Role = (typeof roles)[number][0];

function words(name: string): string[] {
  const plain = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').normalize('NFD');
  return (
    plain
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}

/** Leaves out the speaker and the language code, which could be any word: `tx-id@Mark Notes`. */
function telling(tier: Tier): string[] {
  const ignored = new Set([...words(tier.participant ?? ''), ...words(tier.language ?? '')]);
  return words(tier.id.split('@')[0]!).filter((word) => !ignored.has(word));
}

const roleOf = (found: string[]) => roles.find(([, pattern]) => found.some((word) => pattern.test(word)))?.[0];

export function namedRole(tier: Tier): Role | undefined {
  return roleOf(telling(tier)) ?? roleOf(words(tier.type));
}

const contactLanguages = 'en fr es pt de it nl ru zh ja ar hi id ms sw th vi tr ne tpi bi'.split(' ');
let languageNames: Map<string, string> | undefined;

/** The tag of a contact language, from a name such as `English` or `français`. */
export function languageCalled(name: string): string | null {
  languageNames ??= new Map(
    contactLanguages.flatMap((tag) =>
      ['en', 'fr', 'es', tag].map((locale) => {
        const called = new Intl.DisplayNames(locale, { type: 'language' }).of(tag)!;
        return [words(called).join(' '), tag] as const;
      }),
    ),
  );
  return languageNames.get(words(name).join(' ')) ?? null;
}

/** The language of a tier called `English` or `A_phrase-gls-es`. */
export function namedLanguage(tier: Tier): string | null {
  const rest = telling(tier).filter((word) => !roleOf([word]));
  return languageCalled(rest.join(' ')) ?? canonicalTag(/-(?:gls|txt)-([\w-]+)$/.exec(tier.id)?.[1]);
}

/** The participant, or what follows `@`, or, where `several` tiers must be told apart, the rest of the tier's name. */
export function namedSpeaker(tier: Tier, several: boolean): string | null {
  const stated = tier.participant ?? /@(.+)/.exec(tier.id)?.[1];
  if (stated || !several || /^tx\b/.test(tier.id)) return stated ?? null;
  const parts = tier.id.split(/[\s_()-]+/).filter((part) => part && !roleOf(words(part)));
  return parts.join(' ') || null;
}
