/** The dictionary as a page, a table and LIFT. Each names its sounds, which lie beside it in `audio`. */
import { hash } from 'node:crypto';
import { html } from 'hono/html';
import { writeTable } from '../formats/table.ts';
import { element, xmlFile } from '../formats/xml.ts';
import type { Lesson } from '../lessons/lesson.ts';
import { page } from '../lessons/page.ts';
import type { Translation } from '../transcript.ts';
import type { Meaning } from './meanings.ts';

type Heard = { file: string; speaker: string | null };

export interface Article {
  word: string;
  count: number;
  meanings: Meaning[];
  clips: Heard[];
  examples: (Heard & { text: string; translations: Translation[] })[];
}

export type Dictionary = Omit<Lesson, 'lines'> & { articles: Article[] };

export function dictionaryPage(dictionary: Dictionary): string {
  const { articles, language, say } = dictionary;
  const play = ({ file, speaker }: Heard) =>
    html`<button data-sound="audio/${file}">▶ ${speaker ?? say('common.play')}</button> `;
  const list = articles.map(
    ({
      word,
      count,
      meanings,
      clips,
      examples,
    }) => html`<article><h2 dir="auto" lang="${language.tag}">${word}</h2> <small>× ${count}</small>
${meanings.map((own) => html`<p class="meaning" dir="auto" lang="${own.language}">${own.text}</p>`)}<p>${clips.map(play)}</p>
${examples.map((own) => html`<blockquote><p dir="auto" lang="${language.tag}">${own.text}</p>${own.translations.map(({ text }) => html`<p class="translation" dir="auto">${text}</p>`)}${play(own)}</blockquote>`)}</article>\n`,
  );
  const body = html`<nav><input id="find" type="search" spellcheck="false" autocomplete="off" aria-label="${say('nav.search')}" placeholder="${say('nav.search')}"></nav><main>${list}</main>`;
  return page(dictionary, body, 'dictionary.js');
}

export function dictionaryTable({ articles }: Dictionary): string {
  const languages = [...new Set(articles.flatMap(({ meanings }) => meanings.map(({ language }) => language)))];
  const rows = articles.map(({ word, count, meanings, clips, examples: [example] }) => [
    ...[word, count, ...languages.map((tag) => meanings.find(({ language }) => language === tag)?.text ?? '')],
    ...[example?.text ?? '', example?.translations[0]?.text ?? '', clips.map(({ file }) => `audio/${file}`).join(' ')],
    clips.map(({ speaker }) => speaker ?? '').join('; '),
  ]);
  return writeTable([
    ['word', 'count', ...languages.map((tag) => `meaning_${tag}`), 'example', 'translation', 'audio', 'speakers'],
    ...rows,
  ]);
}

export function dictionaryLift({ id, articles, language, terms, locale }: Dictionary): string {
  const form = (lang: string | null, text: string, name = 'form') =>
    element(name, { lang: lang ?? 'und' }, element('text', {}, text));
  const entries = articles.flatMap(({ word, count, meanings, clips, examples }) => {
    const guid = hash('md5', `${id} ${word}`).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
    return element('entry', { id: `${word}_${guid}`, guid }, [
      ...element('lexical-unit', {}, form(language.tag, word)),
      ...element('trait', { name: 'frequency', value: count }),
      ...clips.flatMap(({ file, speaker }) =>
        element(
          'pronunciation',
          {},
          element('media', { href: file }, speaker ? element('label', {}, form(locale, speaker)) : []),
        ),
      ),
      ...element('sense', {}, [
        ...meanings.flatMap((own) => form(own.language, own.text, 'gloss')),
        ...examples.flatMap(({ text, translations, speaker }) =>
          element('example', { source: speaker }, [
            ...form(language.tag, text),
            ...translations.flatMap((own) => element('translation', {}, form(own.language, own.text))),
          ]),
        ),
      ]),
    ]);
  });
  const header = element(
    'header',
    {},
    element('description', {}, form(locale, [...terms.notices, ...terms.lines].join('\n'))),
  );
  return xmlFile(element('lift', { version: '0.13', producer: 'Voicekeep' }, [...header, ...entries]));
}
