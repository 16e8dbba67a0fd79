/** The dictionary as the window shows it. */
import { spokenForm } from '../../native-models/units.ts';
import { convertersTo, type StoryLine, storyReader } from '../lessons/story.ts';
import type { Project } from '../project/project.ts';
import { getRecording } from '../project/recordings.ts';
import { checkedLines } from '../project/teaching.ts';
import { column } from '../project/vault.ts';
import { mayHave } from '../search/sieve.ts';
import { mainSpelling } from '../spelling/spellings.ts';
import { wordCounts } from '../text/word-counts.ts';
import { alphabetical, clipsOf, examplesOf } from './entries.ts';
import { meaningsIn } from './meanings.ts';

/** A common word's clips and examples are chosen from its newest lines. */
const enoughLines = 1000;

export function listWords(project: Project) {
  const [meanings, converterOf] = [meaningsIn(project), convertersTo(project, mainSpelling)];
  const texts = checkedLines(project).flatMap(({ recordingId, text, isSpoken }) =>
    isSpoken ? [converterOf(recordingId)?.(text) ?? text] : [],
  );
  return alphabetical(
    [...wordCounts(texts)].map(([word, count]) => ({ word, count, meanings: meanings.get(word) ?? [] })),
  );
}

/** Those in another spelling cannot be ruled out by their text. */
function* recordingsFor({ vault }: Project, word: string): Generator<string> {
  const others = new Set(column(vault, "SELECT id FROM hearable_recordings WHERE binned IS NULL AND spelling != ''"));
  yield* mayHave(vault, word, true).filter((id) => !others.has(id));
  yield* others;
}

/** With `drafts`, it gives takes to compare a doubtful word with. */
export function lookUp(project: Project, words: string[], drafts: boolean) {
  const read = storyReader(project, { drafts });
  function entryOf(word: string) {
    const found: StoryLine[][] = [];
    let count = 0;
    for (const id of recordingsFor(project, word)) {
      const lines = read(getRecording(project.vault, id));
      found.push(lines.filter(({ isOwn, text }) => isOwn && spokenForm(text).split(' ').includes(word)));
      count += found.at(-1)!.length;
      if (count >= enoughLines) break;
    }
    return { word, lines: found.reverse().flat() };
  }
  const entries = alphabetical(
    [...new Set(words.map(spokenForm))].filter(Boolean).map((word) => project.vault.db.transaction(entryOf)(word)),
  );
  return {
    clips: entries.flatMap((entry) => clipsOf(entry, 6)),
    examples: entries.flatMap((entry) => examplesOf(entry, 3)).map(({ words: _, ...line }) => line),
  };
}
