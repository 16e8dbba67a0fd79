import assert from 'node:assert/strict';
import { test } from 'node:test';
import { meaningsIn, setMeaning } from '../../core/dictionary/meanings.ts';
import { mentionOf } from '../../core/guardianship/held-writing.ts';
import { liftHold, placeHold } from '../../core/guardianship/holds.ts';
import { vocabulary } from '../../core/search/vocabulary.ts';
import { addText, sentencesIn, setTypedWords } from '../../core/texts/texts.ts';
import { guarded, traces } from '../circles/guarded.ts';

test('a name is found as a word, beside an apostrophe, and in spoken form', () => {
  const texts = ["Zérelda's song", 'le chant d’ZERELDA', 'zerelda_1.wav', 'zereldas', 'azerelda'];
  assert.deepEqual(texts.map(mentionOf('Zerelda')), [true, true, true, false, false]);
  assert.ok(mentionOf('Z. Oka')('aba z oka aba'));
});

test('a hold takes the name out of written texts, word lists and meanings, until it is lifted', async () => {
  using space = await guarded();
  const { access, project } = space;
  const { vault } = project;
  await space.story('hers', 'Zerelda', ['aba']);
  await space.story('his', 'Quentin', ['obé']);
  await space.story('other', 'Ben', ['oka']);
  addText(vault, 'book.txt', ['oka zerelda oka', 'aba aba', 'quentin zerelda']);
  addText(vault, "Zerelda's songs.txt", ['lullaby']);
  setTypedWords(vault, 'Zerelda ibi');
  setMeaning(project, 'oka', { language: 'en', text: 'the boat of Zerelda' }, 'Kay');
  const writing = () => [
    ...sentencesIn(vault).sort(),
    ...(meaningsIn(project).get('oka') ?? []).map(({ text }) => text),
  ];
  const before = writing();
  const hold = (speaker: string, mentions = true) =>
    placeHold(access, { speaker, until: null, mentions }, space.circle());

  await hold('Zerelda');
  assert.deepEqual(writing(), ['aba aba', 'ibi']);
  assert.deepEqual(traces([project.folder], ['Zerelda', 'lullaby']), []);
  assert.ok(!vocabulary(access.all).words.includes('zerelda'), 'nor is it offered to members of the circle');

  await hold('Quentin');
  await liftHold(access, 'Zerelda');
  assert.deepEqual(traces([project.folder], ['Quentin']), [], 'a sentence with two names waits for both');
  await liftHold(access, 'Quentin');
  assert.deepEqual(writing(), before);

  await hold('Zerelda', false);
  assert.deepEqual(writing(), before);
});
