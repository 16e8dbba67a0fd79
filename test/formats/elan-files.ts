/** Small ELAN files, written without the product's own writer. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TierOverride } from '../../core/formats/elan/choose-tiers.ts';
import { parseElan } from '../../core/formats/elan/document.ts';
import { readTranscript } from '../../core/formats/elan/read.ts';
import type { Segment } from '../../core/transcript.ts';

export type Row = [startMs: number, endMs: number, text: string];

export interface TierSpec {
  id: string;
  speaker?: string;
  language?: string;
  parent?: string;
  /** Timed annotations, or one text for each annotation of the parent. */
  rows: Row[] | string[];
}

export function elanFile(tiers: TierSpec[], header = ''): string {
  const slots: string[] = [];
  const slot = (time: number) =>
    `ts${slots.push(`<TIME_SLOT TIME_SLOT_ID="ts${slots.length + 1}" TIME_VALUE="${time}"/>`)}`;
  const idOf = (tier: string | undefined, row: number) => `a${tiers.findIndex(({ id }) => id === tier)}_${row}`;
  const body = tiers.map(({ id, speaker, language, parent, rows }) => {
    const annotations = rows.map((row, i) => {
      const [kind, place, text] =
        typeof row === 'string'
          ? ['REF', `ANNOTATION_REF="${idOf(parent, i)}"`, row]
          : ['ALIGNABLE', `TIME_SLOT_REF1="${slot(row[0])}" TIME_SLOT_REF2="${slot(row[1])}"`, row[2]];
      return `<ANNOTATION><${kind}_ANNOTATION ANNOTATION_ID="${idOf(id, i)}" ${place}>
        <ANNOTATION_VALUE>${text}</ANNOTATION_VALUE></${kind}_ANNOTATION></ANNOTATION>`;
    });
    const attributes = Object.entries({ TIER_ID: id, PARTICIPANT: speaker, LANG_REF: language, PARENT_REF: parent })
      .filter(([, value]) => value)
      .map(([name, value]) => `${name}="${value}"`);
    return `<TIER LINGUISTIC_TYPE_REF="default-lt" ${attributes.join(' ')}>${annotations.join('\n')}</TIER>`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT FORMAT="3.0" VERSION="3.0"><HEADER TIME_UNITS="milliseconds">${header}</HEADER>
<TIME_ORDER>${slots.join('\n')}</TIME_ORDER>${body.join('\n')}</ANNOTATION_DOCUMENT>`;
}

export function read(content: string | Buffer, override?: TierOverride) {
  return readTranscript(parseElan('story.eaf', Buffer.from(content)), override);
}

export function segment(start: number, end: number, text: string, rest: Partial<Segment> = {}): Segment {
  return { start, end, text, speaker: null, language: null, words: [], ...rest };
}

const scratch = mkdtempSync(join(tmpdir(), 'voicekeep récit '));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** Its path has a space and a letter outside ASCII, so every test meets them. */
export const newFolder = (): string => mkdtempSync(join(scratch, 'case'));
