/** An ELAN file as tiers of timed annotations, before any tier is given a meaning. */
import { openFile } from '../../byte-source.ts';
import { Problem } from '../../problem.ts';
import { canonicalTag } from '../language.ts';
import { byTime, type Span } from '../spans.ts';
import { children, readXml, type XmlElement } from '../xml.ts';
import { TimeSlots } from './time-slots.ts';

/** Times are on ELAN's own time line, without a medium's TIME_ORIGIN. */
export interface Annotation extends Span {
  id: string;
  text: string;
  /** The time-aligned annotation that a symbolic one hangs from, and takes its times from. */
  anchor?: Annotation;
  /** What a symbolic annotation refers to directly. */
  of?: Annotation;
}

export interface Tier {
  id: string;
  type: string;
  participant: string | null;
  language: string | null;
  hasVocabulary: boolean;
  parent?: Tier;
  children: Tier[];
  annotations: Annotation[];
}

export interface MediaLink {
  /** The relative link first. */
  urls: string[];
  /** Seconds into the medium at which ELAN's time line starts. */
  origin: number;
}

export interface ElanDocument {
  name: string;
  /** Sound before video. */
  media: MediaLink[];
  properties: Map<string, string>;
  /** Parents before their children. */
  tiers: Tier[];
  /** The annotations of top tiers that ELAN holds no times for. */
  estimated: Set<Annotation>;
  /** The file has no times at all, so its lines were given a second each. */
  untimed?: boolean;
}

const maxMegabytes = 100;
const maxTiers = 2000;
const maxDepth = 50;

export const isElanFile = (path: string): boolean => /\.eaf$/i.test(path);

export function readElanBytes(path: string, open = openFile): Uint8Array {
  using file = open(path);
  if (file.size > maxMegabytes * 1e6)
    throw new Problem(`${path}: over ${maxMegabytes} MB is too large for a transcript`);
  return file.read(0, file.size);
}

export function parseElan(name: string, bytes: Uint8Array): ElanDocument {
  const root = readXml(name, bytes);
  if (root.name !== 'ANNOTATION_DOCUMENT') throw new Problem(`${name}: this is not an ELAN file`);
  const [header] = children(root, 'HEADER');
  const units = header?.attributes.TIME_UNITS ?? 'milliseconds';
  if (units !== 'milliseconds') throw new Problem(`${name}: times are in ${units}; only milliseconds can be read`);

  const slots = new TimeSlots(name, children(children(root, 'TIME_ORDER')[0], 'TIME_SLOT'));
  const known = new Map<string, Annotation>();
  const estimated = new Set<Annotation>();
  const tiers = readTiers(name, root).map(([tier, source]) => {
    const elements = children(source, 'ANNOTATION').flatMap((wrapper) => children(wrapper));
    slots.spreadAlong(elements);
    tier.annotations = inSequence(elements).map((element) => {
      const { ANNOTATION_ID: id = '', ANNOTATION_REF: reference } = element.attributes;
      const text = children(element, 'ANNOTATION_VALUE')[0]?.text.trim() ?? '';
      let annotation: Annotation;
      if (reference === undefined) {
        annotation = { id, text, ...slots.span(element) };
        if (!tier.parent && !slots.isAligned(element)) estimated.add(annotation);
      } else {
        const parent = known.get(reference);
        if (!parent)
          throw new Problem(`${name}: annotation ${id} on tier "${tier.id}" has lost its parent ${reference}`);
        annotation = { id, text, start: parent.start, end: parent.end, anchor: parent.anchor ?? parent, of: parent };
      }
      if (known.has(id)) throw new Problem(`${name}: two annotations have the id "${id}"`);
      known.set(id, annotation);
      return annotation;
    });
    tier.annotations.sort(byTime);
    return tier;
  });

  const properties = new Map(children(header, 'PROPERTY').map((p) => [p.attributes.NAME ?? '', p.text.trim()]));
  return { name, media: readMedia(name, header), properties, tiers, estimated };
}

function readMedia(name: string, header: XmlElement | undefined): MediaLink[] {
  const isSound = ({ attributes }: XmlElement) => Number(attributes.MIME_TYPE?.startsWith('audio') ?? false);
  const links = children(header, 'MEDIA_DESCRIPTOR')
    .sort((a, b) => isSound(b) - isSound(a))
    .map(({ attributes: { RELATIVE_MEDIA_URL, MEDIA_URL, TIME_ORIGIN = '0' } }) => {
      const origin = Number(TIME_ORIGIN) / 1000;
      if (!Number.isFinite(origin)) throw new Problem(`${name}: TIME_ORIGIN "${TIME_ORIGIN}" is not a time`);
      return { urls: [RELATIVE_MEDIA_URL, MEDIA_URL].filter((url): url is string => !!url), origin };
    });
  const oldStyle = header?.attributes.MEDIA_FILE;
  return oldStyle ? [...links, { urls: [oldStyle], origin: 0 }] : links;
}

function readTiers(name: string, root: XmlElement): [Tier, XmlElement][] {
  const withVocabulary = new Set(
    children(root, 'LINGUISTIC_TYPE')
      .filter(({ attributes }) => attributes.CONTROLLED_VOCABULARY_REF)
      .map(({ attributes }) => attributes.LINGUISTIC_TYPE_ID),
  );
  const sources = children(root, 'TIER');
  if (sources.length > maxTiers) throw new Problem(`${name}: over ${maxTiers} tiers are too many to read`);
  const byParent = Map.groupBy(sources, ({ attributes }) => attributes.PARENT_REF || undefined);
  const tiers = new Map<string, [Tier, XmlElement]>();

  function readChildren(parent: Tier | undefined, depth: number): Tier[] {
    if (depth > maxDepth) throw new Problem(`${name}: the tiers are nested too deeply`);
    return (byParent.get(parent?.id) ?? []).map((source) => {
      const { TIER_ID: id = '', LINGUISTIC_TYPE_REF: type = '', PARTICIPANT, LANG_REF } = source.attributes;
      if (tiers.has(id)) throw new Problem(`${name}: two tiers are called "${id}"`);
      const tier: Tier = {
        id,
        type,
        participant: PARTICIPANT?.trim() || (parent?.participant ?? null),
        language: canonicalTag(LANG_REF),
        hasVocabulary: withVocabulary.has(type),
        parent,
        children: [],
        annotations: [],
      };
      tiers.set(id, [tier, source]);
      tier.children = readChildren(tier, depth + 1);
      return tier;
    });
  }
  readChildren(undefined, 0);

  const lost = sources.find((source) => tiers.get(source.attributes.TIER_ID ?? '')?.[1] !== source);
  if (lost) throw new Problem(`${name}: the parents of tier "${lost.attributes.TIER_ID}" are missing or form a circle`);
  return [...tiers.values()];
}

/** The parts of a symbolic subdivision may be saved in any order; each names the one before it. */
function inSequence(elements: XmlElement[]): XmlElement[] {
  const after = new Map(elements.map((element) => [element.attributes.PREVIOUS_ANNOTATION, element]));
  const ordered = new Set<XmlElement>();
  for (const first of elements.filter((element) => !element.attributes.PREVIOUS_ANNOTATION)) {
    let next: XmlElement | undefined = first;
    for (; next && !ordered.has(next); next = after.get(next.attributes.ANNOTATION_ID)) ordered.add(next);
  }
  return [...new Set([...ordered, ...elements])];
}
