/** FieldWorks' interlinear texts. Glosses of words and morphemes are not read. */
import { hash } from 'node:crypto';
import { basename, parse } from 'node:path';
import { Problem } from '../problem.ts';
import type { Segment } from '../transcript.ts';
import type { MediaPlace } from './elan/write.ts';
import { canonicalTag } from './language.ts';
import type { Line } from './lines.ts';
import { milliseconds } from './spans.ts';
import { children, element, readXml, type XmlElement, xmlFile } from './xml.ts';

const down = (from: XmlElement[], ...path: string[]) =>
  path.reduce((all, name) => all.flatMap((own) => children(own, name)), from);
const items = (parent: XmlElement, ...types: string[]) =>
  children(parent, 'item').filter(({ attributes, text }) => types.includes(attributes.type ?? '') && text.trim());

export function readFlextext(name: string, bytes: Uint8Array): Line[] {
  const root = readXml(name, bytes);
  const texts = children(root, 'interlinear-text');
  if (!texts.length) throw new Problem(`${name}: this is not a FieldWorks text`);
  if (texts.length > 1) throw new Problem(`${name}: this file has ${texts.length} texts. Export one at a time`);
  return down(texts, 'paragraphs', 'paragraph', 'phrases')
    .flatMap((own) => children(own))
    .map((phrase) => {
      const words = down([phrase], 'words', 'word').flatMap((word) => items(word, 'txt', 'punct').slice(0, 1));
      const [whole] = items(phrase, 'txt');
      const joined = words.map(({ text }) => text).join(' ');
      const time = (edge: string) => phrase.attributes[`${edge}-time-offset`];
      return {
        ...(time('begin') && { start: Number(time('begin')) / 1000, end: Number(time('end')) / 1000 }),
        speaker: phrase.attributes.speaker,
        language: canonicalTag((whole ?? words[0])?.attributes.lang),
        text: whole?.text ?? joined.replace(/ (?=[.,;:!?…\p{Pe}\p{Pf}]+(?: |$))|(?<=(?:^| )[¿¡\p{Ps}\p{Pi}]) /gu, ''),
        translations: items(phrase, 'gls').map(({ attributes, text }) => ({
          language: canonicalTag(attributes.lang),
          text,
        })),
      };
    });
}

export function writeFlextext(segments: Segment[], { audioPath }: MediaPlace): string {
  const guid = hash('md5', JSON.stringify(segments)).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  const item = (type: string, lang: string | null, text: string) =>
    element('item', { type, lang: lang ?? 'und' }, text);
  const paragraphs = segments.flatMap(({ start, end, speaker, language, text, translations = [] }) => {
    const tokens = text.match(/[.,;!?…«»“”"()¿¡]+|[^\s.,;!?…«»“”"()¿¡]+/gu) ?? [];
    const words = tokens.flatMap((own) =>
      element('word', {}, item(/[\p{L}\p{N}]/u.test(own) ? 'txt' : 'punct', language, own)),
    );
    const place = { 'begin-time-offset': milliseconds(start), 'end-time-offset': milliseconds(end), speaker };
    const phrase = element('phrase', { ...place, 'media-file': audioPath && guid }, [
      ...item('txt', language, text),
      ...element('words', {}, words),
      ...translations.flatMap((own) => item('gls', own.language, own.text)),
    ]);
    return element('paragraph', {}, element('phrases', {}, phrase));
  });
  const spoken = new Set(segments.map(({ language }) => language ?? 'und'));
  const all = spoken.union(
    new Set(segments.flatMap(({ translations = [] }) => translations.map((own) => own.language ?? 'und'))),
  );
  const text = element('interlinear-text', {}, [
    ...(audioPath ? item('title', [...spoken][0] ?? null, parse(audioPath).name) : []),
    ...element('paragraphs', {}, paragraphs),
    ...element(
      'languages',
      {},
      [...all].flatMap((lang) => element('language', { lang, vernacular: spoken.has(lang) ? 'true' : null })),
    ),
    ...(audioPath
      ? element('media-files', { 'offset-type': '' }, element('media', { guid, location: basename(audioPath) }))
      : []),
  ]);
  return xmlFile(element('document', { version: 2 }, text));
}
