/** Writes a transcript as EAF 3.0. */
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { mimeType } from '../../audio/file-types.ts';
import type { Segment } from '../../transcript.ts';
import { milliseconds } from '../spans.ts';
import { element, xmlFile } from '../xml.ts';
import { digestOfTiers, draftProperties, originProperty } from './draft-marks.ts';
import { type Entry, layOut } from './layout.ts';

export interface MediaPlace {
  audioPath?: string;
  /** Where the ELAN file will be saved; the current folder if not given. */
  outputFolder?: string;
  /** The audio will travel beside the ELAN file, so no link should reveal this machine's folders. */
  portable?: boolean;
}

const constraints = {
  transcription: null,
  translation: 'Symbolic_Association',
  words: 'Included_In',
  language: 'Symbolic_Association',
};
export const descriptions = {
  Symbolic_Association: '1-1 association with a parent annotation',
  Symbolic_Subdivision:
    'Symbolic subdivision of a parent annotation. Annotations refering to the same parent are ordered',
  Included_In: "Time alignable annotations within the parent annotation's time interval, gaps are allowed",
};

export function writeElan(segments: Segment[], place: MediaPlace): string {
  const { rows, tiers } = layOut(segments);
  const entries = tiers.flatMap((tier) => tier.annotations);
  const ids = new Map(entries.map((entry, i) => [entry, `a${i + 1}`]));
  const aligned = entries.filter((entry) => !entry.parent);
  // Each aligned entry has two edges, at 2i and 2i + 1.
  const firstEdges = new Map(aligned.map((entry, i) => [entry, 2 * i]));
  const edges = aligned.flatMap(({ start, end }) => [start, end]);
  const slots = [...edges.keys()].sort((a, b) => edges[a]! - edges[b]!);
  const slotOf = new Int32Array(edges.length);
  for (const [i, edge] of slots.entries()) slotOf[edge] = i + 1;
  const slotId = (edge: number) => `ts${slotOf[edge]}`;
  const slotsFrom = (edge: number) => ({ TIME_SLOT_REF1: slotId(edge), TIME_SLOT_REF2: slotId(edge + 1) });

  function annotation(entry: Entry) {
    const id = ids.get(entry)!;
    const value = element('ANNOTATION_VALUE', {}, entry.text);
    const inner = entry.parent
      ? element('REF_ANNOTATION', { ANNOTATION_ID: id, ANNOTATION_REF: ids.get(entry.parent) }, value)
      : element('ALIGNABLE_ANNOTATION', { ANNOTATION_ID: id, ...slotsFrom(firstEdges.get(entry)!) }, value);
    return element('ANNOTATION', {}, inner);
  }

  const properties = [
    ['lastUsedAnnotationId', String(entries.length)],
    [originProperty, digestOfTiers(tiers)],
    ...draftProperties(rows),
  ];
  const languages = new Set(tiers.flatMap((tier) => tier.language ?? []));
  const body = [
    element('HEADER', { MEDIA_FILE: '', TIME_UNITS: 'milliseconds' }, [
      ...(place.audioPath === undefined ? [] : element('MEDIA_DESCRIPTOR', mediaAttributes(place.audioPath, place))),
      ...properties.flatMap(([NAME, value]) => element('PROPERTY', { NAME }, value)),
    ]),
    element(
      'TIME_ORDER',
      {},
      slots
        .values()
        .flatMap((edge) =>
          element('TIME_SLOT', { TIME_SLOT_ID: slotId(edge), TIME_VALUE: milliseconds(edges[edge]!) }),
        ),
    ),
    ...tiers.map(({ id, type, parent, participant, language, annotations }) =>
      element(
        'TIER',
        { LANG_REF: language, LINGUISTIC_TYPE_REF: type, PARENT_REF: parent, PARTICIPANT: participant, TIER_ID: id },
        annotations.values().flatMap(annotation),
      ),
    ),
    ...Object.entries(constraints).map(([type, constraint]) =>
      element('LINGUISTIC_TYPE', {
        CONSTRAINTS: constraint,
        GRAPHIC_REFERENCES: 'false',
        LINGUISTIC_TYPE_ID: type,
        TIME_ALIGNABLE: String(constraint !== 'Symbolic_Association'),
      }),
    ),
    ...[...languages].map((tag) => element('LANGUAGE', { LANG_ID: tag, LANG_LABEL: tag })),
    ...Object.entries(descriptions).map(([STEREOTYPE, DESCRIPTION]) =>
      element('CONSTRAINT', { DESCRIPTION, STEREOTYPE }),
    ),
  ];
  const root = {
    AUTHOR: '',
    DATE: new Date().toISOString().replace(/\.\d+/, ''),
    FORMAT: '3.0',
    VERSION: '3.0',
    'xmlns:xsi': 'http://www.w3.org/2001/XMLSchema-instance',
    'xsi:noNamespaceSchemaLocation': 'http://www.mpi.nl/tools/elan/EAFv3.0.xsd',
  };
  return xmlFile(element('ANNOTATION_DOCUMENT', root, body.flat()));
}

export function mediaAttributes(audioPath: string, { outputFolder = '.', portable }: MediaPlace) {
  const path = relative(outputFolder, audioPath);
  const encoded = path.toWellFormed().split(sep).map(encodeURIComponent).join('/');
  return {
    MEDIA_URL: portable ? `file:///${encoded}` : pathToFileURL(resolve(audioPath)).href,
    MIME_TYPE: mimeType(audioPath),
    // On Windows there is no relative path to another drive.
    RELATIVE_MEDIA_URL: isAbsolute(path) ? null : encoded.replace(/^(?!\.\.\/)/, './'),
  };
}
