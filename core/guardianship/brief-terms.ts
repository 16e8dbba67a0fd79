/** Credit and terms as plain lines, for inside a file that may be parted from its page of terms. */
import { listModels } from '../learning/models.ts';
import { type Project, placeOf, vaultsOf } from '../project/project.ts';
import type { Recording } from '../project/recordings.ts';
import { column } from '../project/vault.ts';
import type { Say } from '../text/phrases.ts';
import { voicesIn } from './consent-rules.ts';
import { noticesIn } from './protocols.ts';
import { attachments, readTerms } from './terms.ts';

export interface Credit {
  title: string;
  speakers: string[];
  workers: string[];
  notices: string[];
}

export const usualClauses = ['terms.ask', 'terms.commerce', 'terms.derived', 'terms.credit', 'terms.idea'] as const;

export function creditsFor(place: Project, recordings: Recording[]): Credit[] {
  const notices = noticesIn(vaultsOf(place).map((vault) => ({ vault })));
  return recordings.map(({ id, title }) => {
    const { vault } = placeOf(place, id);
    const speakers = voicesIn(vault, id).filter(Boolean);
    const workers = column(
      vault,
      `SELECT DISTINCT author FROM segments JOIN revisions ON segment_id = segments.id
       WHERE recording_id = ? AND NOT draft AND text != '' AND author != 'unknown' ORDER BY author`,
      id,
    );
    return { title, speakers, workers, notices: speakers.flatMap((name) => notices.get(name) ?? []) };
  });
}

/** Those that came with models from other projects, and so bind what is made with them. */
export const inheritedTerms = (place: Project) =>
  vaultsOf(place)
    .flatMap(listModels)
    .flatMap(({ received }) => received ?? []);

export function briefTerms(place: Project, recordings: Recording[], say: Say) {
  const credits = creditsFor(place, recordings);
  const all = (kind: Exclude<keyof Credit, 'title'>) => [...new Set(credits.flatMap((credit) => credit[kind]))];
  const listed = (label: string, names: string[]) => (names.length ? `${label}: ${names.join(', ')}` : []);
  const { guardians, text } = readTerms(place.open);
  const licences = attachments(place.open, 'licence').map(({ name }) => name);
  const lines = [
    listed(say('nav.people'), all('speakers')),
    listed(say('terms.workers'), all('workers')),
    `${place.settings.language} · ${say('terms.guardians')}: ${guardians || say('terms.community')}`,
    text ? [text] : licences.length ? [] : usualClauses.map((key) => say(key)),
    listed(say('terms.licence'), licences),
    attachments(place.open, 'label').map(({ name, text: meaning }) => `${name}: ${meaning}`),
  ];
  return { notices: all('notices'), speakers: all('speakers'), lines: lines.flat() };
}

export type BriefTerms = ReturnType<typeof briefTerms>;
