/** An Anki deck, in the older collection format (version 11) that every Anki imports. */
import { hash } from 'node:crypto';
import { type Zippable, zipSync } from 'fflate';
import { html } from 'hono/html';
import { fontBytes } from '../print/sheet.ts';
import { Database } from '../sqlite.ts';
import type { Lesson } from './lesson.ts';
import { pictureKind } from './picture-file.ts';

export interface Card {
  /** The same in a later deck, so that Anki updates the card and keeps its history. */
  key: string;
  text: string;
  meanings: string[];
  sound: Uint8Array;
  picture?: Uint8Array;
}

const tables = `
CREATE TABLE col (id INTEGER PRIMARY KEY, crt, mod, scm, ver, dty, usn, ls, conf, models, decks, dconf, tags);
CREATE TABLE notes (id INTEGER PRIMARY KEY, guid, mid, mod, usn, tags, flds, sfld INTEGER, csum, flags, data);
CREATE TABLE cards (id INTEGER PRIMARY KEY, nid, did, ord, mod, usn, type, queue, due, ivl, factor, reps, lapses, left, odue, odid, flags, data);
CREATE TABLE revlog (id INTEGER PRIMARY KEY, cid, usn, ease, ivl, lastIvl, factor, time, type);
CREATE TABLE graves (usn, oid, type);`;

const fields = ['Text', 'Meaning', 'Sound', 'Picture', 'Notice', 'Terms'];
const typeId = 1_790_000_000_000;
const fontFile = '_voicekeep.ttf';
const css = `@font-face{font-family:Lesson;src:url(${fontFile})}.card{font:28px Lesson,serif;text-align:center}img{max-height:40vh}details,.notice{font-size:14px;margin:1.5em}`;
const numberOf = (text: string, digits: number) => Number.parseInt(hash('sha1', text).slice(0, digits), 16);
const escaped = (lines: string[]) =>
  lines.map((line) => html`${line.replace(/\p{Cc}/gu, ' ')}`.toString().replaceAll('[', '&#91;')).join('<br>');

export function writeDeck({ id, title, language, terms, say }: Lesson, cards: Card[]): Uint8Array {
  const [now, deckId] = [Date.now(), numberOf(id, 10)];
  const mod = Math.floor(now / 1000);
  const footer = `<details><summary>${escaped([say('terms.terms')])}</summary>{{Terms}}</details>`;
  const [notice, text] = ['<div class="notice">{{Notice}}</div>', '<div dir="auto">{{Text}}</div>'];
  const templates = [
    [
      say('page.listen'),
      `${notice}{{Sound}}${text}`,
      `{{FrontSide}}<hr id="answer">{{Picture}}<div dir="auto">{{Meaning}}</div>${footer}`,
    ],
    [
      say('page.say'),
      `{{#Meaning}}${notice}{{Picture}}<div dir="auto">{{Meaning}}</div>{{/Meaning}}`,
      `{{FrontSide}}<hr id="answer">{{Sound}}${text}${footer}`,
    ],
  ];
  const type = {
    ...{
      id: typeId,
      name: 'Voicekeep',
      type: 0,
      mod,
      usn: -1,
      sortf: 0,
      did: deckId,
      css,
      latexPre: '',
      latexPost: '',
    },
    flds: fields.map((name, ord) => ({ name, ord, sticky: false, rtl: false, font: 'Arial', size: 20 })),
    tmpls: templates.map(([name, qfmt, afmt], ord) => ({ name, ord, qfmt, afmt, bqfmt: '', bafmt: '', did: null })),
    req: [
      [0, 'any', [0]],
      [1, 'all', [1]],
    ],
  };
  const counters = Object.fromEntries(['new', 'rev', 'lrn', 'time'].map((name) => [`${name}Today`, [0, 0]]));
  const deck = (own: number, name: string, desc = '') => ({
    id: own,
    name,
    desc,
    mod,
    usn: -1,
    collapsed: false,
    dyn: 0,
    conf: 1,
    ...counters,
  });
  const decks = {
    1: deck(1, 'Default'),
    [deckId]: deck(deckId, `${language.name}::${title}`, escaped([...terms.notices, ...terms.lines])),
  };
  const schedule = {
    new: { delays: [1, 10], ints: [1, 4, 0], initialFactor: 2500, order: 1, perDay: 20, bury: true },
    rev: { perDay: 200, ease4: 1.3, ivlFct: 1, maxIvl: 36500, bury: true },
    lapse: { delays: [10], mult: 0, minInt: 1, leechFails: 8, leechAction: 1 },
  };
  const options = {
    1: {
      id: 1,
      name: 'Default',
      mod,
      usn: 0,
      maxTaken: 60,
      autoplay: true,
      timer: 0,
      replayq: true,
      dyn: false,
      ...schedule,
    },
  };

  const media = new Map<string, Uint8Array>([[fontFile, fontBytes()]]);
  function stored(bytes: Uint8Array, extension: string): string {
    const name = `voicekeep-${hash('sha1', bytes).slice(0, 16)}.${extension}`;
    media.set(name, bytes);
    return name;
  }
  const db = new Database(':memory:').exec(tables);
  // A number would be bound as a real, which Anki refuses.
  const insert = (table: string, ...values: (string | number)[]) =>
    db
      .prepare(`INSERT INTO ${table} VALUES (${values.map(() => '?')})`)
      .run(values.map((own) => (typeof own === 'number' ? BigInt(own) : own)));
  insert(
    'col',
    1,
    mod,
    now,
    now,
    11,
    0,
    0,
    0,
    ...[{}, { [typeId]: type }, decks, options, {}].map((own) => JSON.stringify(own)),
  );
  for (const [i, { key, text: front, meanings, sound, picture }] of cards.entries()) {
    const image = picture ? `<img src="${stored(picture, pictureKind(picture))}">` : '';
    const values = [
      escaped([front]),
      escaped(meanings),
      `[sound:${stored(sound, 'mp3')}]`,
      image,
      escaped(terms.notices),
      escaped(terms.lines),
    ];
    insert(
      'notes',
      now + i,
      hash('sha1', key).slice(0, 16),
      typeId,
      mod,
      -1,
      '',
      values.join('\x1f'),
      front,
      numberOf(front, 8),
      0,
      '',
    );
    for (const ord of meanings.length ? [0, 1] : [0])
      insert('cards', now + 2 * i + ord, now + i, deckId, ord, mod, -1, 0, 0, i + 1, 0, 0, 0, 0, 0, 0, 0, 0, '');
  }
  const files: Zippable = {
    'collection.anki2': db.serialize(),
    media: Buffer.from(JSON.stringify({ ...[...media.keys()] })),
  };
  db.close();
  for (const [i, [name, bytes]] of [...media].entries()) files[i] = [bytes, { level: name === fontFile ? 6 : 0 }];
  return zipSync(files);
}
