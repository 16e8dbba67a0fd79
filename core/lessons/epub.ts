/** A story as an EPUB 3 book, whose media overlay lights each word. */
import { type Zippable, zipSync } from 'fflate';
import { element, type Xml, xmlFile } from '../formats/xml.ts';
import { fontBytes } from '../print/sheet.ts';
import type { Lesson } from './lesson.ts';
import { lessonResource } from './page.ts';
import { pictureKind, pictureType } from './picture-file.ts';
import type { Sound } from './sound.ts';
import type { StoryLine } from './story.ts';

const epubNames = { 'xmlns:epub': 'http://www.idpf.org/2007/ops' };
const seconds = (time: number) => `${time.toFixed(3)}s`;

export function writeEpub(
  { id, title, language, lines, terms, locale, say }: Lesson,
  sound: Sound<StoryLine>,
): Uint8Array {
  const xhtml = (body: Xml[]) =>
    xmlFile(
      element('html', { xmlns: 'http://www.w3.org/1999/xhtml', ...epubNames, lang: locale }, [
        ...element('head', {}, [
          ...element('title', {}, title),
          ...element('link', { rel: 'stylesheet', href: 'book.css' }),
        ]),
        ...element('body', {}, body),
      ]),
    );
  const paragraph = (text: string, about = {}) => element('p', { dir: 'auto', ...about }, text);
  const pictures = lines.flatMap(({ picture }, i) =>
    picture ? { picture, line: i, name: `picture-${i}.${pictureKind(picture)}` } : [],
  );
  const timed: { id: string; start: number }[] = [];
  const story = lines.flatMap((line, i) => [
    ...pictures.flatMap((own) => (own.line === i ? element('img', { alt: '', src: own.name }) : [])),
    ...element(
      'p',
      { class: 'said', dir: 'auto', lang: line.language },
      line.words().flatMap((word, n) => {
        const start = Math.max(sound.timeOf(line, n ? word.start : line.start), (timed.at(-1)?.start ?? 0) + 0.01);
        return element('span', { id: `w${timed.push({ id: `w${timed.length + 1}`, start })}` }, word.text);
      }),
    ),
    ...line.translations.flatMap(({ language: lang, text }) => paragraph(text, { class: 'translation', lang })),
  ]);
  const end = Math.max(sound.seconds, timed.at(-1)!.start + 0.01);
  const overlay = timed.flatMap((word, i) =>
    element('par', {}, [
      ...element('text', { src: `story.xhtml#${word.id}` }),
      ...element('audio', {
        src: 'story.mp3',
        clipBegin: seconds(word.start),
        clipEnd: seconds(timed[i + 1]?.start ?? end),
      }),
    ]),
  );
  const link = (href: string, text: string) => element('li', {}, element('a', { href }, text));
  const page = 'application/xhtml+xml';
  const files: [name: string, type: string, content: string | Uint8Array, more?: object][] = [
    [
      'story.xhtml',
      page,
      xhtml([
        ...element('h1', { dir: 'auto' }, title),
        ...terms.notices.flatMap((own) => paragraph(own, { class: 'notice' })),
        ...story,
      ]),
      { 'media-overlay': 'story.smil' },
    ],
    ['terms.xhtml', page, xhtml(terms.lines.flatMap((line) => paragraph(line)))],
    [
      'nav.xhtml',
      page,
      xhtml(
        element(
          'nav',
          { 'epub:type': 'toc' },
          element('ol', {}, [...link('story.xhtml', title), ...link('terms.xhtml', say('terms.terms'))]),
        ),
      ),
      { properties: 'nav' },
    ],
    [
      'story.smil',
      'application/smil+xml',
      xmlFile(element('smil', { xmlns: 'http://www.w3.org/ns/SMIL', version: '3.0' }, element('body', {}, overlay))),
    ],
    ['story.mp3', 'audio/mpeg', sound.bytes],
    ['book.css', 'text/css', lessonResource('book.css')],
    ['font.ttf', 'font/ttf', fontBytes()],
    ...pictures.map(({ name, picture }): (typeof files)[number] => [name, pictureType(picture), picture]),
  ];
  const meta = (property: string, value: string, refines?: string) => element('meta', { property, refines }, value);
  const duration = seconds(end - timed[0]!.start);
  const contents = element(
    'package',
    { xmlns: 'http://www.idpf.org/2007/opf', version: '3.0', 'unique-identifier': 'id' },
    [
      ...element('metadata', { 'xmlns:dc': 'http://purl.org/dc/elements/1.1/' }, [
        ...element('dc:identifier', { id: 'id' }, `urn:uuid:${id}`),
        ...element('dc:title', {}, title),
        ...element('dc:language', {}, language.tag),
        ...terms.speakers.flatMap((name) => element('dc:creator', {}, name)),
        ...element('dc:rights', {}, terms.lines.join('\n')),
        ...meta('dcterms:modified', new Date().toISOString().replace(/\.\d+/, '')),
        ...meta('media:duration', duration),
        ...meta('media:duration', duration, '#story.smil'),
        ...meta('media:active-class', 'lit'),
      ]),
      ...element(
        'manifest',
        {},
        files.flatMap(([name, type, , more]) => element('item', { id: name, href: name, 'media-type': type, ...more })),
      ),
      ...element(
        'spine',
        {},
        ['story.xhtml', 'terms.xhtml'].flatMap((idref) => element('itemref', { idref })),
      ),
    ],
  );
  const root = element('rootfile', { 'full-path': 'book/package.opf', 'media-type': 'application/oebps-package+xml' });
  const container = element(
    'container',
    { xmlns: 'urn:oasis:names:tc:opendocument:xmlns:container', version: '1.0' },
    element('rootfiles', {}, root),
  );
  const zipped: Zippable = {
    mimetype: [Buffer.from('application/epub+zip'), { level: 0 }],
    'META-INF/container.xml': Buffer.from(xmlFile(container)),
    'book/package.opf': Buffer.from(xmlFile(contents)),
  };
  for (const [name, type, content] of files)
    zipped[`book/${name}`] = [Buffer.from(content), { level: /^(audio|image)/.test(type) ? 0 : 6 }];
  return zipSync(zipped);
}
