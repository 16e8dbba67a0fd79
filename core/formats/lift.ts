/** LIFT, the dictionary format of FieldWorks and WeSay. */
import { Problem } from '../problem.ts';
import { primaryLanguage } from './language.ts';
import { children, readXml, type XmlElement } from './xml.ts';

const below = (parents: XmlElement[], ...names: string[]) =>
  parents.flatMap((parent) => children(parent).filter(({ name }) => names.includes(name)));

function senses(parents: XmlElement[]): XmlElement[] {
  const own = below(parents, 'sense', 'subsense');
  return own.length ? [...own, ...senses(own)] : [];
}

const isAffix = (entry: XmlElement) =>
  below([entry], 'trait').some(
    ({ attributes: { name = '', value = '' } }) => /^morph-?type$/i.test(name) && /fix|bound/i.test(value),
  );

/** Headwords, their variants and the example sentences, in one writing system: the usual one of `language`, if it has any. */
export function readLift(name: string, bytes: Uint8Array, language: string): string[] {
  const root = readXml(name, bytes);
  if (root.name !== 'lift') throw new Problem(`${name}: this is not a LIFT dictionary`);
  const entries = children(root, 'entry').filter((entry) => !entry.attributes.dateDeleted && !isAffix(entry));
  const heads = below(below(entries, 'lexical-unit', 'citation'), 'form');
  const systems = [...Map.groupBy(heads, ({ attributes }) => attributes.lang)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([tag]) => tag);
  const system =
    systems.find((tag) => primaryLanguage(tag) === primaryLanguage(language) && !/-fonipa|-audio/i.test(tag ?? '')) ??
    systems[0];
  const forms = [...heads, ...below([...below(entries, 'variant'), ...below(senses(entries), 'example')], 'form')];
  return below(
    forms.filter(({ attributes }) => attributes.lang === system),
    'text',
  ).map(({ text }) => text);
}
