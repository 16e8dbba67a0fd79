/** Transcriber's .trs files. */
import { XmlText } from '@rgrove/parse-xml';
import { Problem } from '../problem.ts';
import { tagsFor } from '../text/word-tags.ts';
import { canonicalTag } from './language.ts';
import type { Line } from './lines.ts';
import { children, readXml, XmlElement } from './xml.ts';

type Said = { text: string; language?: string | null };

/** Noises become tags. A word's language is given by an event, or as in the Kallaama corpus by `:fra` after it. */
function linesOfTurn(turn: XmlElement, names: Map<string | undefined, string | undefined>): Line[] {
  const { speaker: ids = '', startTime, endTime } = turn.attributes;
  const speakers = ids.split(/\s+/).map((id) => names.get(id) || id || null);
  const stretches: { start: number; said: Map<string | null, Said[]> }[] = [];
  let [speaker, within, next]: (string | null | undefined)[] = [speakers[0]];
  function words(): Said[] {
    if (!stretches.length) stretches.push({ start: Number(startTime), said: new Map() });
    const { said } = stretches.at(-1)!;
    return said.getOrInsert(speaker ?? null, []);
  }
  const tagLast = (language: string | null) => Object.assign(words().at(-1) ?? {}, { language });
  for (const node of turn.children) {
    for (const text of (node instanceof XmlText && node.text.replace(/:(fra)\b/g, ' :$1 ').match(/\S+/g)) || []) {
      if (/^:(fra?|eng?|ara?)$/.test(text)) tagLast(canonicalTag(text.slice(1)));
      else words().push({ text, language: next ?? within });
      next = undefined;
    }
    if (!(node instanceof XmlElement)) continue;
    const { time, nb, desc = '', type = 'noise', extent } = node.attributes;
    if (node.name === 'Sync') stretches.push({ start: Number(time), said: new Map() });
    else if (node.name === 'Who') speaker = speakers[Number(nb) - 1];
    else if (node.name !== 'Event') continue;
    else if (type === 'noise' && extent !== 'end') words().push({ text: `[${desc}]` });
    else if (type !== 'language') continue;
    else if (extent === 'previous') tagLast(canonicalTag(desc));
    else if (extent === 'next') next = canonicalTag(desc);
    else within = extent === 'begin' ? canonicalTag(desc) : undefined;
  }
  return stretches.flatMap(({ start, said }, i) =>
    [...said].map(([who, own]) => ({
      start,
      end: stretches[i + 1]?.start ?? Number(endTime),
      speaker: who,
      text: own.map(({ text }) => text).join(' '),
      wordTags: own.flatMap(({ text, language }) => (language ? tagsFor(text, language) : [])),
    })),
  );
}

export function readTranscriber(name: string, bytes: Uint8Array): Line[] {
  const root = readXml(name, bytes);
  if (root.name !== 'Trans') throw new Problem(`${name}: this is not a Transcriber file`);
  const speakers = children(root, 'Speakers').flatMap((own) => children(own, 'Speaker'));
  const names = new Map(speakers.map(({ attributes }) => [attributes.id, attributes.name]));
  return children(root, 'Episode')
    .flatMap((episode) => children(episode, 'Section'))
    .flatMap((section) => children(section, 'Turn'))
    .flatMap((turn) => linesOfTurn(turn, names));
}
