import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { applyEdit, type Change } from '../../core/editing/edits.ts';
import { parseElan } from '../../core/formats/elan/document.ts';
import { recordConsent } from '../../core/guardianship/consent.ts';
import { type ExportOptions, exportProject } from '../../core/project/export.ts';
import { listRecordings } from '../../core/project/recordings.ts';
import { wav, workspace } from '../project/workspace.ts';
import { newFolder } from './elan-files.ts';

const timed = (id: string, from: number, to: number, text: string) =>
  `<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="${id}" TIME_SLOT_REF1="ts${from}" TIME_SLOT_REF2="ts${to}"><ANNOTATION_VALUE>${text}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>`;
const tied = (id: string, to: string, text: string, more = '') =>
  `<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="${id}" ANNOTATION_REF="${to}" ${more}><ANNOTATION_VALUE>${text}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>`;
const tier = (id: string, type: string, parent: string, ...annotations: string[]) =>
  `<TIER TIER_ID="${id}" LINGUISTIC_TYPE_REF="${type}" PARTICIPANT="Ann" ${parent && `PARENT_REF="${parent}"`}>${annotations.join('')}</TIER>`;
const slots = [[5, 5000], [1, 0], [9], [2, 2000], [3, 4000], [6, 7000]].map(
  ([id, time]) => `<TIME_SLOT TIME_SLOT_ID="ts${id}" ${time === undefined ? '' : `TIME_VALUE="${time}"`}/>`,
);

/** Slots out of order, one unaligned and one shared, under a tier of numbers, with children's children. */
const original = `<?xml version="1.0" encoding="UTF-16"?><ANNOTATION_DOCUMENT AUTHOR="A linguist" FORMAT="3.0" VERSION="3.0"><HEADER TIME_UNITS="milliseconds">
<MEDIA_DESCRIPTOR MEDIA_URL="file:///film.mp4" MIME_TYPE="video/mp4"/><LINKED_FILE_DESCRIPTOR LINK_URL="file:///notes.pdf" MIME_TYPE="unknown"/></HEADER>
<TIME_ORDER>${slots.join('')}</TIME_ORDER>
${tier('ref', 'top', '', timed('a1', 1, 2, 'story 1'), timed('a2', 2, 3, 'story 2'), timed('a3', 5, 6, 'story 3'))}
${tier('tx', 'same', 'ref', tied('a4', 'a1', 'aba oka'), tied('a5', 'a2', 'obé'), tied('a6', 'a3', 'ébo'))}
${tier('ft', 'same', 'tx', tied('a7', 'a4', 'say ""so""\nagain'), tied('a8', 'a6', 'gone'))}
${tier('words', 'parts', 'ref', timed('a9', 1, 9, 'aba'), timed('a10', 9, 2, 'oka'))}
${tier('pos', 'listed', 'words', tied('a11', 'a9', 'n', 'CVE_REF="c1"'))}
${tier('notes', 'top', '', timed('a12', 1, 3, 'XQMARK a cough'))}
<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="top" TIME_ALIGNABLE="true"/><LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="same" CONSTRAINTS="Symbolic_Association"/>
<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="parts" CONSTRAINTS="Time_Subdivision"/><LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="listed" CONSTRAINTS="Symbolic_Association" CONTROLLED_VOCABULARY_REF="kinds"/>
<CONTROLLED_VOCABULARY CV_ID="kinds"><CV_ENTRY_ML CVE_ID="c1"><CVE_VALUE LANG_REF="und">n</CVE_VALUE></CV_ENTRY_ML></CONTROLLED_VOCABULARY></ANNOTATION_DOCUMENT>`;

async function corrected() {
  const space = workspace();
  space.put('story.wav', wav());
  await space.bring(space.put('story.eaf', Buffer.from(`\ufeff${original}`, 'utf16le')));
  const [one, two, three] = space.segments().map(({ id }) => id) as [string, string, string];
  const changes: Change[] = [
    { id: one, text: 'abba <oka>', end: 1800 / 1000, wordTags: [['abba', 'fr']] },
    { id: two, translations: [{ language: null, text: 'new' }] },
    { id: three, deleted: true },
    { id: randomUUID(), start: 8, end: 9, speaker: 'Ann', text: 'guess', draft: true },
    { id: randomUUID(), start: 0, end: 1, speaker: 'Ben', language: 'fr', text: 'oui' },
  ];
  applyEdit(space.project, listRecordings(space.project.vault)[0]!.id, { id: randomUUID(), changes }, 'Kay');
  async function exported(options: Partial<ExportOptions> = {}) {
    const folder = newFolder();
    await Array.fromAsync(exportProject(space.access, { format: 'eaf', folder, ...options }));
    return { path: join(folder, 'story.eaf'), text: readFileSync(join(folder, 'story.eaf'), 'utf8') };
  }
  return { ...space, exported };
}

test('corrections go into the file that they came from, and its other tiers, links and vocabularies stay', async () => {
  using space = await corrected();
  const { path, text } = await space.exported();
  const tiers = parseElan(path, Buffer.from(text)).tiers.map(({ id, annotations }) => [
    id,
    annotations.map((own) => `${own.start}-${own.end} ${own.text}`),
  ]);
  assert.deepEqual(Object.fromEntries(tiers), {
    ref: ['0-1.8 story 1', '2-4 story 2', '8-9 '],
    tx: ['0-1.8 abba <oka>', '2-4 obé', '8-9 guess'],
    ft: ['0-1.8 say ""so""\nagain', '2-4 new'],
    words: ['0-0.9 aba', '0.9-1.8 oka'],
    pos: ['0-0.9 n'],
    notes: ['0-4 XQMARK a cough'],
    'words@Ann': ['0-1.8 abba', '0-1.8 <oka>'],
    'lang@Ann': ['0-1.8 fr'],
    'tx-fr@Ben': ['0-1 oui'],
  });
  assert.match(
    text,
    /AUTHOR="A linguist".*story\.wav.*film\.mp4.*notes\.pdf.*CVE_REF="c1".*<CONTROLLED_VOCABULARY CV_ID="kinds">.*>n</s,
  );

  const before = space.segments();
  await space.bring(space.put('back/story.eaf', text.replace('>obé<', '>obbé<')));
  assert.deepEqual(
    space.segments(),
    before.map((own) => (own.text === 'obé' ? { ...own, text: 'obbé' } : own)),
  );
  assert.equal(parseElan(path, Buffer.from((await space.exported()).text)).tiers.length, tiers.length);
});

test('tiers that the app does not show stay out of a copy for teaching', async () => {
  using space = await corrected();
  for (const speaker of ['Ann', 'Ben'])
    recordConsent(space.access, { speaker, uses: { teaching: true }, form: 'spoken' });
  const { text } = await space.exported({ purpose: 'teaching', to: 'The school' });
  assert.match(text, /abba/);
  assert.doesNotMatch(text, /XQMARK/);
});
