/** An ELAN file's own XML, with the few changes that a transcript's corrections need. */
import { XmlText } from '@rgrove/parse-xml';
import { milliseconds, type Span } from '../spans.ts';
import { children, readXml, rewritten, XmlElement, xmlFile } from '../xml.ts';
import type { ElanDocument } from './document.ts';
import { descriptions } from './write.ts';

type Attributes = Record<string, string | null | undefined>;
const make = (name: string, attributes: Attributes, inner: XmlElement['children'] = []) =>
  new XmlElement(
    name,
    Object.fromEntries(Object.entries(attributes).filter((own): own is [string, string] => !!own[1])),
    inner,
  );
const edges = ['TIME_SLOT_REF1', 'TIME_SLOT_REF2'] as const;
/** The order that the schema wants. */
const order = 'LICENSE HEADER TIME_ORDER TIER LINGUISTIC_TYPE LOCALE LANGUAGE CONSTRAINT'.split(' ');

interface Held {
  node: XmlElement;
  tier: string;
  /** Those that refer to it, and those of child tiers that lie within it. */
  dependents: Set<string>;
}

export class EditableElan {
  readonly #root: XmlElement;
  readonly #held = new Map<string, Held>();
  readonly #tiers = new Map<string, XmlElement>();
  readonly #slots = new Map<string, XmlElement>();
  readonly #spans = new Map<string, Span>();
  #lastId = 0;

  constructor(bytes: Uint8Array, document: ElanDocument, within: (tier: string, span: Span) => string | undefined) {
    this.#root = readXml(document.name, bytes);
    for (const slot of children(this.#part('TIME_ORDER'))) this.#slots.set(slot.attributes.TIME_SLOT_ID!, slot);
    for (const tier of children(this.#root, 'TIER')) {
      this.#tiers.set(tier.attributes.TIER_ID!, tier);
      for (const node of children(tier).flatMap((own) => children(own))) {
        this.#held.set(node.attributes.ANNOTATION_ID!, { node, tier: tier.attributes.TIER_ID!, dependents: new Set() });
      }
    }
    for (const id of [...this.#held.keys(), ...this.#slots.keys()])
      this.#lastId = Math.max(this.#lastId, Number(/\d{1,9}$/.exec(id)?.[0] ?? 0));
    for (const { parent, annotations } of document.tiers) {
      for (const own of annotations) {
        this.#spans.set(own.id, own);
        this.#held.get(own.of?.id ?? (parent && within(parent.id, own)) ?? '')?.dependents.add(own.id);
      }
    }
  }

  #part(name: string): XmlElement {
    return children(this.#root, name)[0] ?? this.#declare(name, {});
  }

  #declare(name: string, attributes: Attributes): XmlElement {
    const [key, value] = Object.entries(attributes)[0] ?? [];
    const all = children(this.#root);
    const known = all.find((own) => own.name === name && own.attributes[key!] === value);
    if (known) return known;
    const at = all.findLastIndex((own) => order.slice(0, order.indexOf(name) + 1).includes(own.name)) + 1;
    this.#root.children = all.toSpliced(at, 0, make(name, attributes));
    return this.#root.children[at] as XmlElement;
  }

  #slot(seconds: number): string {
    const id = `ts${++this.#lastId}`;
    this.#slots.set(id, make('TIME_SLOT', { TIME_SLOT_ID: id, TIME_VALUE: `${milliseconds(seconds)}` }));
    return id;
  }

  #family(id: string): string[] {
    return [id, ...[...(this.#held.get(id)?.dependents ?? [])].flatMap((own) => this.#family(own))];
  }

  constraintOf(tier: string): string | undefined {
    const type = this.#tiers.get(tier)!.attributes.LINGUISTIC_TYPE_REF;
    return children(this.#root, 'LINGUISTIC_TYPE').find((own) => own.attributes.LINGUISTIC_TYPE_ID === type)?.attributes
      .CONSTRAINTS;
  }

  /** What hangs from an annotation on one tier. */
  below(id: string, tier: string): string[] {
    return this.#family(id).filter((own) => this.#held.get(own)?.tier === tier);
  }

  setText(id: string, text: string): void {
    const { node } = this.#held.get(id)!;
    delete node.attributes.CVE_REF;
    node.children = [make('ANNOTATION_VALUE', {}, [new XmlText(text)])];
  }

  setSpeaker(tier: string, name: string): void {
    this.#tiers.get(tier)!.attributes.PARTICIPANT = name;
  }

  /** What lies within it keeps its times where it can, and is otherwise squeezed in. Neighbours stay where they are. */
  move(id: string, to: Span): void {
    const from = this.#spans.get(id)!;
    const slots = this.#family(id).flatMap((own) => {
      const attributes = this.#held.get(own)?.node.attributes;
      return edges.flatMap((edge) => {
        const value = this.#slots.get(attributes?.[edge] ?? '')?.attributes.TIME_VALUE;
        const time = value ? Number(value) / 1000 : own === id ? from[edge === edges[0] ? 'start' : 'end'] : undefined;
        return time === undefined ? [] : { attributes: attributes!, edge, time };
      });
    });
    const fits = slots.every(
      ({ time }) => time === from.start || time === from.end || (time > to.start && time < to.end),
    );
    const moved = new Map<string, string>();
    for (const { attributes, edge, time } of slots) {
      const scaled = to.start + ((time - from.start) * (to.end - to.start)) / (from.end - from.start || 1);
      const old = attributes[edge]!;
      attributes[edge] = moved.getOrInsertComputed(old, () =>
        this.#slot(fits && time !== from.start && time !== from.end ? time : scaled),
      );
    }
  }

  /** With all that depends on it. */
  remove(id: string): void {
    for (const own of this.#family(id)) this.#held.delete(own);
  }

  removeTier(tier: string): void {
    for (const [id, held] of this.#held) if (held.tier === tier) this.remove(id);
    this.#root.children = children(this.#root).filter((own) => own !== this.#tiers.get(tier));
    this.#tiers.delete(tier);
  }

  /** Aligned to `span`, or without one symbolic. A tier that subdivides time shares its parent's slots. */
  add(
    tier: string,
    text: string,
    { parent, span, previous }: { parent?: string; span?: Span; previous?: string },
  ): string {
    const id = `a${++this.#lastId}`;
    const above = this.#held.get(parent ?? '');
    const times =
      span &&
      Object.fromEntries(
        edges.map((edge, i) => [edge, above?.node.attributes[edge] ?? this.#slot(i ? span.end : span.start)]),
      );
    const place = times ?? { ANNOTATION_REF: parent, PREVIOUS_ANNOTATION: previous };
    const node = make(span ? 'ALIGNABLE_ANNOTATION' : 'REF_ANNOTATION', { ANNOTATION_ID: id, ...place });
    this.#held.set(id, { node, tier, dependents: new Set() });
    above?.dependents.add(id);
    this.setText(id, text);
    return id;
  }

  addTier(
    stem: string,
    about: {
      type: string;
      constraint?: keyof typeof descriptions;
      parent?: string;
      speaker: string | null;
      language: string | null;
    },
  ): string {
    const { type, constraint, parent, speaker, language } = about;
    const name = (n: number) => [stem, language, n > 1 && n].filter(Boolean).join('-') + (speaker ? `@${speaker}` : '');
    let n = 1;
    while (this.#tiers.has(name(n))) n++;
    const tier = {
      TIER_ID: name(n),
      LINGUISTIC_TYPE_REF: type,
      PARENT_REF: parent,
      PARTICIPANT: speaker,
      LANG_REF: language,
    };
    this.#tiers.set(name(n), this.#declare('TIER', tier));
    this.#declare('LINGUISTIC_TYPE', {
      LINGUISTIC_TYPE_ID: type,
      CONSTRAINTS: constraint,
      TIME_ALIGNABLE: `${!constraint}`,
    });
    if (constraint) this.#declare('CONSTRAINT', { STEREOTYPE: constraint, DESCRIPTION: descriptions[constraint] });
    if (language) this.#declare('LANGUAGE', { LANG_ID: language, LANG_LABEL: language });
    return name(n);
  }

  /** An empty value removes it. */
  setProperty(name: string, value: string): void {
    const header = this.#part('HEADER');
    const others = children(header).filter((own) => own.name !== 'PROPERTY' || own.attributes.NAME !== name);
    header.children = value ? [...others, make('PROPERTY', { NAME: name }, [new XmlText(value)])] : others;
  }

  /** In place of its first sound. Other links stay. */
  linkSound(attributes: Attributes): void {
    const header = this.#part('HEADER');
    const old = children(header, 'MEDIA_DESCRIPTOR').find((own) => own.attributes.MIME_TYPE?.startsWith('audio'));
    const origin = (old ?? children(header, 'MEDIA_DESCRIPTOR')[0])?.attributes.TIME_ORIGIN;
    header.children = [
      make('MEDIA_DESCRIPTOR', { ...attributes, TIME_ORIGIN: origin }),
      ...children(header).filter((own) => own !== old),
    ];
  }

  toString(): string {
    const all = [...this.#held.values()];
    const used = new Set(all.flatMap(({ node }) => edges.map((edge) => node.attributes[edge])));
    // An unaligned slot has only its place in the list, so it stays behind the slot that it followed.
    let last = 0;
    const timed = [...this.#slots].map(([id, slot]) => {
      last = Number(slot.attributes.TIME_VALUE || last);
      return { id, slot, time: last };
    });
    const times = new Map(timed.map(({ id, time }) => [id, time]));
    this.#part('TIME_ORDER').children = timed
      .sort((a, b) => a.time - b.time)
      .flatMap(({ id, slot }) => (used.has(id) ? slot : []));
    const byTier = Map.groupBy(all, ({ tier }) => tier);
    const startOf = ({ node }: Held) => times.get(node.attributes.TIME_SLOT_REF1 ?? '') ?? 0;
    for (const [id, tier] of this.#tiers) {
      const own = byTier.get(id) ?? [];
      tier.children = (tier.attributes.PARENT_REF ? own : own.sort((a, b) => startOf(a) - startOf(b))).map(({ node }) =>
        make('ANNOTATION', {}, [node]),
      );
    }
    this.setProperty('lastUsedAnnotationId', `${this.#lastId}`);
    return xmlFile(rewritten(this.#root));
  }
}
