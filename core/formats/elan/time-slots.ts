import { Problem } from '../../problem.ts';
import type { Span } from '../spans.ts';
import type { XmlElement } from '../xml.ts';

const maxTime = 2 ** 32; // milliseconds; the schema's unsignedInt

/** The times of an ELAN file's slots, with estimates for those it leaves unaligned. */
export class TimeSlots {
  readonly #name: string;
  /** Milliseconds. */
  readonly #aligned = new Map<string, number>();
  readonly #alongTier = new Map<string, number>();
  readonly #byPosition = new Map<string, number>();

  constructor(name: string, slots: XmlElement[]) {
    this.#name = name;
    let last = 0;
    let waiting: string[] = [];
    for (const { attributes } of slots) {
      const { TIME_SLOT_ID: id = '', TIME_VALUE: value } = attributes;
      if (!value?.trim()) {
        waiting.push(id);
        continue;
      }
      const time = Number(value);
      if (!(time >= 0 && time < maxTime)) throw new Problem(`${name}: time slot ${id} holds "${value}", not a time`);
      this.#aligned.set(id, time);
      spread(this.#byPosition, waiting, last, time);
      [last, waiting] = [time, []];
    }
    spread(this.#byPosition, waiting, last, last);
  }

  /** Shares time evenly among a tier's annotations that follow one another through unaligned slots. */
  spreadAlong(annotations: XmlElement[]): void {
    const next = new Map(annotations.map(ends));
    for (const [first, second] of annotations.map(ends)) {
      const start = this.#placed(first);
      if (start === undefined) continue;
      const between: string[] = [];
      let slot = second;
      while (this.#placed(slot) === undefined && next.has(slot)) {
        between.push(slot);
        const following = next.get(slot)!;
        next.delete(slot);
        slot = following;
      }
      const end = this.#placed(slot);
      if (end !== undefined) spread(this.#alongTier, between, start, end);
    }
  }

  isAligned(annotation: XmlElement): boolean {
    return ends(annotation).every((slot) => this.#aligned.has(slot));
  }

  span(annotation: XmlElement): Span {
    const times = ends(annotation).map((slot) => {
      const time = this.#placed(slot) ?? this.#byPosition.get(slot);
      if (time !== undefined) return Math.round(time) / 1000;
      throw new Problem(
        `${this.#name}: annotation ${annotation.attributes.ANNOTATION_ID} has lost its time slot ${slot}`,
      );
    });
    return { start: Math.min(...times), end: Math.max(...times) };
  }

  #placed(slot: string): number | undefined {
    return this.#aligned.get(slot) ?? this.#alongTier.get(slot);
  }
}

function ends({ attributes }: XmlElement): [string, string] {
  return [attributes.TIME_SLOT_REF1 ?? '', attributes.TIME_SLOT_REF2 ?? ''];
}

function spread(times: Map<string, number>, slots: string[], start: number, end: number): void {
  for (const [i, slot] of slots.entries()) times.set(slot, start + ((end - start) * (i + 1)) / (slots.length + 1));
}
