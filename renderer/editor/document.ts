/** A recording's segments as the editor sees them: what is saved, with this window's newer edits laid over it. */
import { createContext, use } from 'react';
import { createStore, useStore } from 'zustand';
import type { Change } from '../../core/editing/edits.ts';
import type { EditorSegment } from '../../core/editing/transcript-view.ts';
import { byTime } from '../../core/formats/spans.ts';
import type { Range } from '../../core/text/matching.ts';
import { ask, recordingApi } from '../backend/client.ts';
import { flush, type Outgoing, post, unsavedIn } from './outbox.ts';

export type Segment = EditorSegment;

export interface DocumentState {
  loaded: boolean;
  /** In order of time, without the deleted. */
  segments: Segment[];
  can: { undo: boolean; redo: boolean };
  selected?: string;
  /** The selected segment was a draft when it was entered, so its doubts stay marked while it is corrected. */
  wasDraft: boolean;
  /** What is selected in its text. */
  caret: Range;
  /** A new object asks the selected segment's text to take the focus. */
  focus?: { range?: Range; alternatives?: boolean };
}

const blank: Segment = {
  ...{ id: '', start: 0, end: 0, speaker: null, language: null, text: '', translations: [], comment: '' },
  ...{
    draft: false,
    reviewed: false,
    flagged: false,
    deleted: false,
    changed: 0,
    words: [],
    wordTags: [],
    voice: null,
  },
};

export class Document {
  readonly id: string;
  readonly store = createStore<DocumentState>(() => ({
    loaded: false,
    segments: [],
    can: { undo: false, redo: false },
    wasDraft: false,
    caret: [0, 0],
  }));
  readonly #saved = new Map<string, Segment>();
  readonly #shown = new Map<string, Segment>();
  #ahead: Set<Outgoing>;
  #since = 0;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(id: string) {
    this.id = id;
    this.#ahead = new Set(unsavedIn(id));
  }

  get state(): DocumentState {
    return this.store.getState();
  }

  get selected(): Segment | undefined {
    const segment = this.#shown.get(this.state.selected ?? '');
    return segment?.deleted ? undefined : segment;
  }

  select(id: string | undefined, focus?: DocumentState['focus']): void {
    const entered = id !== this.state.selected && {
      wasDraft: this.#shown.get(id ?? '')?.draft ?? false,
      caret: [0, 0] as Range,
    };
    this.store.setState({ selected: id, focus, ...entered });
  }

  change(changes: Change[], typing?: string): void {
    this.#ahead.add(post(this.id, changes, typing));
    this.#show(
      changes.map(({ id }) => id),
      { undo: true, redo: false },
    );
  }

  /** Fetches what has changed. Refreshes take turns, so that an old answer never follows a newer one. */
  refresh(): Promise<void> {
    const done = this.#turn.then(async () => {
      // An edit stays laid over until an answer that was asked for after it was saved.
      const settled = [...this.#ahead].filter(({ state }) => state === 'saved');
      const { segments, can } = await ask(
        recordingApi.segments.$get({ param: { id: this.id }, query: { since: `${this.#since}` } }),
      );
      for (const segment of segments) {
        this.#saved.set(segment.id, segment);
        this.#since = Math.max(this.#since, segment.changed);
      }
      for (const edit of settled) this.#ahead.delete(edit);
      const ids = [...segments, ...settled.flatMap(({ changes }) => changes)].map(({ id }) => id);
      this.#show(ids, this.#ahead.size ? this.state.can : can);
    });
    this.#turn = done.catch(() => {});
    return done;
  }

  async step(direction: 'undo' | 'redo'): Promise<void> {
    await flush();
    const { changed } = await ask(recordingApi.steps.$post({ param: { id: this.id }, json: { direction } }));
    await this.refresh();
    const first = this.state.segments.find(({ id }) => changed.includes(id));
    if (first) this.select(first.id, {});
  }

  #show(ids: string[], can: DocumentState['can']): void {
    const ahead = Map.groupBy(
      [...this.#ahead].flatMap(({ changes }) => changes),
      ({ id }) => id,
    );
    for (const id of ids) {
      const segment = Object.assign({}, this.#saved.get(id) ?? blank, ...(ahead.get(id) ?? []));
      if (segment.id) this.#shown.set(id, segment);
      else this.#shown.delete(id);
    }
    const segments = [...this.#shown.values()].filter(({ deleted }) => !deleted).sort(byTime);
    const same = can.undo === this.state.can.undo && can.redo === this.state.can.redo;
    this.store.setState({ loaded: true, segments, can: same ? this.state.can : can });
  }
}

export interface Editor {
  document: Document;
  /** The sound's address. */
  url: string;
  duration: number;
  hideDrafts: boolean;
  /** The recording's. */
  spelling: string;
  /** Gives a text in the spelling that is shown below it, if one is. */
  respelled?: (text: string) => string;
  /** Whom a new segment is put down to. */
  speaker: string | null;
  circle?: string;
  canDraft: boolean;
  /** The tags of the community's language, and then of its contact languages. */
  languages: string[];
}

export const EditorContext = createContext<Editor | undefined>(undefined);
export const useEditor = () => use(EditorContext)!;
export const useDocument = <T>(pick: (state: DocumentState) => T) => useStore(useEditor().document.store, pick);
