/** Everything that a key or a button does in the editor. */
import { t } from 'i18next';
import type { Change } from '../../core/editing/edits.ts';
import type { Span } from '../../core/formats/spans.ts';
import { play, position, setSlow, toggle, usePlayer } from '../parts/player.ts';
import { showToast, showTrouble } from '../parts/Toasts.tsx';
import type { Editor, Segment } from './document.ts';
import { languageAt, tagWords, wordLanguages, wordsIn } from './word-languages.ts';
import { doubtsOf, wordAt, wordsOf } from './words.ts';

export const shortest = 0.05; // seconds
export const toMilliseconds = (seconds: number) => Math.round(seconds * 1000) / 1000;

export const clipOf = ({ url }: Editor, { id, start, end }: Segment) => ({ key: id, url, start, end, loops: true });

/** A hidden draft counts as no text at all: nobody can check, split or join what they have not seen. */
export const shownText = ({ hideDrafts }: Editor, { draft, text }: Segment) => (hideDrafts && draft ? '' : text);

export const written = (id: string, text: string): Change => ({
  id,
  text,
  draft: false,
  reviewed: false,
  deleted: false,
});

export function playWord(editor: Editor, segment: Segment, caret: number): void {
  const word = shownText(editor, segment) && wordAt(segment, caret);
  if (word) play({ key: 'word', url: editor.url, start: Math.max(0, word.start - 0.03), end: word.end + 0.05 });
}

export function addSegment({ document, speaker }: Editor, { start, end }: Span): void {
  const id = crypto.randomUUID();
  document.change([
    { id, start: toMilliseconds(start), end: toMilliseconds(end), speaker: document.selected?.speaker ?? speaker },
  ]);
  document.select(id, {});
}

const textField = () => window.document.querySelector<HTMLTextAreaElement>('[aria-current] .words textarea');

function go(editor: Editor, step: 1 | -1): void {
  const { segments, selected } = editor.document.state;
  const next = segments[segments.findIndex(({ id }) => id === selected) + step];
  if (!next) return;
  editor.document.select(next.id, {});
  play(clipOf(editor, next));
}

function mark(editor: Editor, segment: Segment, reviewed: boolean): void {
  const text = shownText(editor, segment);
  // The text goes too, in case a newer draft has arrived that this person has not seen.
  if (text.trim() && (segment.draft || (reviewed && !segment.reviewed)))
    editor.document.change([{ ...written(segment.id, text), reviewed }]);
  editor.document.store.setState({ wasDraft: false });
  if (segment.id === editor.document.state.segments.at(-1)!.id) showToast(t('editor.last'));
  go(editor, 1);
}

/** At the caret if it is within the text, and otherwise where playing was paused, or in the middle. */
function split(editor: Editor, segment: Segment): void {
  const { id, start, end, text, draft, reviewed, speaker, language, wordTags } = segment;
  if (end - start < 2 * shortest) return;
  const words = wordsOf(segment);
  const caret = shownText(editor, segment) ? (textField()?.selectionStart ?? 0) : 0;
  let first = words.findIndex((word, i) => i > 0 && caret > words[i - 1]!.from && caret <= word.from);
  if (caret === words.at(-1)?.to) first = -1;
  const paused = position() > start + shortest && position() < end - shortest ? position() : (start + end) / 2;
  const wanted = first > 0 ? (words[first - 1]!.end + words[first]!.start) / 2 : paused;
  const time = toMilliseconds(Math.max(start + shortest, Math.min(end - shortest, wanted)));
  const cut =
    (first > 0 ? words[first] : words.find((word) => (word.start + word.end) / 2 > time))?.from ?? text.length;
  const second = {
    id: crypto.randomUUID(),
    start: time,
    end,
    text: text.slice(cut),
    draft,
    reviewed,
    speaker,
    language,
    wordTags,
  };
  editor.document.change([{ id, end: time, text: text.slice(0, cut).trimEnd(), draft, reviewed }, second]);
  editor.document.select(second.id, { range: [0, 0] });
}

/** With the same speaker's next segment, or else the next. */
function merge(editor: Editor, a: Segment): void {
  const later = editor.document.state.segments.slice(editor.document.state.segments.indexOf(a) + 1);
  const b =
    later.find((other, i) => other.speaker === a.speaker && (i === 0 || later[i - 1]!.start < a.end)) ?? later[0];
  if (!b) return;
  const join = (...texts: string[]) => texts.filter((text) => text.trim()).join(' ');
  const draft = [a, b].every((own) => own.draft || !own.text) && (a.draft || b.draft);
  const byLanguage = Map.groupBy([...a.translations, ...b.translations], ({ language }) => language);
  const merged: Change = {
    id: a.id,
    end: Math.max(a.end, b.end),
    text: draft ? join(a.text, b.text) : join(shownText(editor, a), shownText(editor, b)),
    draft,
    reviewed: a.reviewed && b.reviewed,
    flagged: a.flagged || b.flagged,
    wordTags: [...a.wordTags, ...b.wordTags],
    comment: join(a.comment, b.comment),
    translations: [...byLanguage].map(([language, own]) => ({ language, text: join(...own.map(({ text }) => text)) })),
  };
  editor.document.change([merged, { id: b.id, deleted: true }]);
  const seam = shownText(editor, a).length;
  editor.document.select(a.id, { range: [seam, seam] });
}

function nextDoubt(editor: Editor): void {
  const { document } = editor;
  const { segments, wasDraft } = document.state;
  const at = Math.max(0, segments.indexOf(document.selected!));
  const caret = textField()?.selectionEnd ?? 0;
  // Round to the start again, and to the part of this segment before the caret.
  for (const [i, segment] of editor.hideDrafts ? [] : [...segments.slice(at), ...segments.slice(0, at + 1)].entries()) {
    const open = segment.draft || (segment === document.selected && wasDraft);
    const doubt = open && doubtsOf(segment).find(({ from }) => i > 0 || from >= caret);
    if (!doubt) continue;
    document.select(segment.id, { range: [doubt.from, doubt.to], alternatives: true });
    playWord(editor, segment, doubt.from);
    return;
  }
}

/** In the first gap from the selected segment's end on, or from where playing is. */
function add(editor: Editor): void {
  const { segments } = editor.document.state;
  let start = editor.document.selected?.end ?? position();
  for (const segment of segments) if (segment.start < start + 0.3) start = Math.max(start, segment.end);
  const end = Math.min(
    start + 5,
    editor.duration,
    segments.find((segment) => segment.start > start)?.start ?? Infinity,
  );
  // With no gap left, it overlaps the selected segment, as for a second speaker.
  const span = end - start >= shortest ? { start, end } : editor.document.selected;
  if (!span) return;
  addSegment(editor, span);
  play(clipOf(editor, editor.document.selected!));
}

function remove(editor: Editor, segment: Segment): void {
  const { document } = editor;
  const { segments } = document.state;
  const at = segments.indexOf(segment);
  document.change([{ id: segment.id, deleted: true }]);
  document.select((segments[at + 1] ?? segments[at - 1])?.id, {});
  if (segments[at + 1]) play(clipOf(editor, segments[at + 1]!));
}

/** Gives the word at the caret, or the selected words, the next language. */
function tag(editor: Editor, segment: Segment): void {
  const [known, words] = [wordLanguages(editor), wordsIn(segment, editor.document.state.caret)];
  const next = known[(known.indexOf(languageAt(editor, segment, words[0])) + 1) % known.length];
  if (next && shownText(editor, segment)) tagWords(editor, segment, words, next);
}

const onSelected = (run: (editor: Editor, segment: Segment) => void) => (editor: Editor) => {
  if (editor.document.selected) run(editor, editor.document.selected);
};

function playOn({ url, duration, document }: Editor): void {
  const clip = { key: 'all', url, start: 0, end: duration };
  if (usePlayer.getState().clip?.key === clip.key) toggle(clip);
  else play(clip, document.selected?.start ?? 0);
}

/** From where playing is or stopped. If the segment has not been played, from its start. */
function back(editor: Editor, segment: Segment): void {
  const { clip: heard, playing } = usePlayer.getState();
  const clip = playing && heard?.key === 'all' ? heard : clipOf(editor, segment);
  const isWithin = heard && position() > clip.start && position() < clip.end + 0.5;
  play(clip, isWithin ? Math.max(clip.start, position() - 2) : clip.start);
}

export const commands = {
  play(editor: Editor) {
    const { clip, playing } = usePlayer.getState();
    const { selected } = editor.document;
    if (!selected || (playing && clip?.key === 'all')) playOn(editor);
    else toggle(clipOf(editor, selected));
  },
  back: onSelected(back),
  playOn,
  playWord: onSelected((editor, segment) => playWord(editor, segment, textField()?.selectionStart ?? 0)),
  loop: () => usePlayer.setState(({ loop }) => ({ loop: !loop })),
  slow: () => setSlow(!usePlayer.getState().slow),
  check: onSelected((editor, segment) => mark(editor, segment, false)),
  review: onSelected((editor, segment) => mark(editor, segment, true)),
  next: (editor: Editor) => go(editor, 1),
  previous: (editor: Editor) => go(editor, -1),
  nextDoubt,
  split: onSelected(split),
  merge: onSelected(merge),
  add,
  remove: onSelected(remove),
  tag: onSelected(tag),
  flag: onSelected(({ document }, { id, flagged }) => document.change([{ id, flagged: !flagged }])),
  undo: ({ document }: Editor) => void document.step('undo').catch(showTrouble),
  redo: ({ document }: Editor) => void document.step('redo').catch(showTrouble),
} satisfies Record<string, (editor: Editor) => void>;

export type Command = keyof typeof commands;
