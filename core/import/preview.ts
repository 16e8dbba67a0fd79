/** What an import would bring in, for a person to look over first. It changes nothing. */
import { readTranscript } from '../formats/elan/read.ts';
import { explain } from '../problem.ts';
import type { Files } from './files.ts';
import { namesakesIn } from './find-media.ts';
import { findRecordings } from './find-recordings.ts';
import { type ElanFile, openElanFile } from './read-annotations.ts';

export interface TierPreview {
  id: string;
  speaker: string | null;
  role: 'transcript' | 'translation' | 'unused';
  count: number;
  sample: string;
}

export interface FilePreview {
  audioPath?: string;
  eafPath?: string;
  tiers: TierPreview[];
}

export function previewImport(paths: string[], source: Files) {
  const { recordings, failures } = findRecordings(paths, source);
  const namesakes = namesakesIn(source);
  const files = recordings.flatMap(({ audioPath, eafPath }): FilePreview | [] => {
    try {
      return { audioPath, eafPath, tiers: eafPath ? previewTiers(openElanFile(eafPath, source, namesakes)) : [] };
    } catch (error) {
      failures.push(explain(error, eafPath));
      return audioPath ? { audioPath, tiers: [] } : [];
    }
  });
  return { files, failures };
}

function previewTiers({ document }: ElanFile): TierPreview[] {
  const { choice } = readTranscript(document);
  const translations = new Set(choice.flatMap(({ translationTiers }) => translationTiers));
  return document.tiers.flatMap(({ id, participant, annotations }): TierPreview | [] => {
    const chosen = choice.find(({ tier }) => tier === id);
    const texts = annotations.flatMap(({ text }) => text || []);
    if (!chosen && !texts.length) return [];
    const role = chosen ? 'transcript' : translations.has(id) ? 'translation' : 'unused';
    const sample = texts.slice(0, 3).join(' · ').slice(0, 120);
    return { id, speaker: chosen?.speaker ?? participant, role, count: annotations.length, sample };
  });
}
