/** A document for paper, apart from how it is saved. */
import { readFileSync } from 'node:fs';
import type { Paper } from '../lessons/kinds.ts';

/** In points. */
export const paperSizes = { a4: [595.28, 841.89], letter: [612, 792] } as const;
export const margin = 57;

export type Block =
  | { kind: 'heading'; text: string; newPage?: boolean }
  | { kind: 'note'; text: string }
  /** In large type, with its translations under it and perhaps a line to write on. */
  | { kind: 'line'; label?: string; text: string; under?: string[]; ruled?: boolean }
  | { kind: 'pair'; left: string; right: string }
  | { kind: 'picture'; bytes: Uint8Array };

export interface Sheet {
  title: string;
  paper: Paper;
  blocks: Block[];
}

/** It has Latin, IPA, Greek and Cyrillic letters, with their marks. */
export const fontName = 'Gentium Plus';
export const fontBytes = () => readFileSync(new URL(import.meta.resolve('#resources/fonts/GentiumPlus-Regular.ttf')));

/** In points. */
export const sizes = { title: 26, heading: 19, line: 15, pair: 13, under: 12, note: 10 };
export const softInk = '#5c5147';
