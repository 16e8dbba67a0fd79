/** Whisper's special tokens, and its tokens as words. */
import { Tokenizer } from '@huggingface/tokenizers';
import { z } from 'zod';
import type { Checkpoint } from '../weights/checkpoint.ts';
import { whisperName } from './known-languages.ts';

const generationConfig = z.object({
  decoder_start_token_id: z.int(),
  eos_token_id: z.int(),
  no_timestamps_token_id: z.int(),
  suppress_tokens: z.array(z.int()).nullish(),
  // Fine-tuning scripts save the language that they trained under in either of these.
  language: z.string().nullish(),
  forced_decoder_ids: z.array(z.tuple([z.int(), z.int().nullable()])).nullish(),
  // English-only models have neither languages nor tasks.
  lang_to_id: z.record(z.string(), z.int()).optional(),
  task_to_id: z.object({ transcribe: z.int() }).optional(),
  alignment_heads: z.array(z.array(z.int())).optional(),
});

const writtenWithoutSpaces =
  /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Myanmar}\p{sc=Khmer}]/u;

interface TokenWord {
  /** With its punctuation, and the space before it if it has one. */
  text: string;
  tokens: number;
  /** Not counting punctuation at its end. */
  spokenTokens: number;
}

export class Vocabulary {
  readonly start: number;
  readonly endOfText: number;
  readonly noSpeech: number;
  readonly firstTimestamp: number;
  readonly suppressed: number[];
  readonly timingHeads: number[][] | undefined;
  /** By BCP 47 tag. Empty for an English-only model. */
  readonly languages: Map<string, number>;
  /** The key in `languages` that a fine-tuned model was trained under, if it says. */
  readonly savedLanguage: string | undefined;
  readonly #transcribe: number | undefined;
  readonly #tokenizer: Tokenizer;

  constructor(checkpoint: Checkpoint) {
    const config = checkpoint.json('generation_config.json', generationConfig);
    this.start = config.decoder_start_token_id;
    this.endOfText = config.eos_token_id;
    this.noSpeech = config.no_timestamps_token_id - 1;
    this.firstTimestamp = config.no_timestamps_token_id + 1;
    this.suppressed = config.suppress_tokens ?? [];
    this.timingHeads = config.alignment_heads;
    this.#transcribe = config.task_to_id?.transcribe;
    this.languages = new Map(
      Object.entries(config.lang_to_id ?? {}).map(([name, id]) => [whisperName(name.slice(2, -2)), id]),
    );
    const [saved, names] = [
      config.language?.toLowerCase().replace(/[<|>]/g, ''),
      new Intl.DisplayNames('en', { type: 'language' }),
    ];
    const isSaved = ([tag, id]: [string, number]) =>
      saved ? [tag, names.of(tag)!.toLowerCase()].includes(saved) : config.forced_decoder_ids?.[0]?.[1] === id;
    this.savedLanguage = this.languages.entries().find(isSaved)?.[0];
    // Merges are needed only to turn text into tokens, and take most of the loading time.
    const vocab = checkpoint.hasFile('tokenizer.json')
      ? checkpoint.json('tokenizer.json', z.object({ model: z.object({ vocab: z.unknown() }) })).model.vocab
      : checkpoint.json('vocab.json', z.unknown());
    const parts = { normalizer: null, pre_tokenizer: null, post_processor: null, added_tokens: [] };
    this.#tokenizer = new Tokenizer(
      { ...parts, model: { type: 'BPE', vocab, merges: [] }, decoder: { type: 'ByteLevel' } },
      {},
    );
  }

  /** The key in `languages` for a BCP 47 tag, if the model knows that language. */
  known(tag: string): string | undefined {
    const language = whisperName(tag);
    return (this.languages.size ? this.languages.has(language) : language === 'en') ? language : undefined;
  }

  /** What follows the start token. The task is always to transcribe. */
  prompt(language: string): number[] {
    return [this.languages.get(language), this.#transcribe].filter((token) => token !== undefined);
  }

  words(tokens: number[]): TokenWord[] {
    const words: TokenWord[] = [];
    for (let from = 0, to = 1; to <= tokens.length; to++) {
      const text = this.#tokenizer.decode(tokens.slice(from, to), { clean_up_tokenization_spaces: false });
      // A token may end in the middle of a character.
      if (text.endsWith('\ufffd') && to < tokens.length && to - from < 8) continue;
      const last = words.at(-1);
      const begins = (/^\s/.test(text) && !/^\s[!?:;»]/.test(text)) || writtenWithoutSpaces.test(text);
      if (last && (!begins || !/[\p{L}\p{N}]/u.test(last.text))) {
        last.text += text;
        last.tokens += to - from;
        if (/[\p{L}\p{N}]/u.test(text)) last.spokenTokens = last.tokens;
      } else words.push({ text, tokens: to - from, spokenTokens: to - from });
      from = to;
    }
    return words;
  }
}
