/** The checked speech as a training set, in Hugging Face's audio-folder form. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Watch } from '../../native-models/progress.ts';
import { sampleRate } from '../../native-models/signal/spectrum.ts';
import { spokenForm } from '../../native-models/units.ts';
import { cutSpans } from '../../native-models/voice/utterances.ts';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { openSpeech } from '../audio/speech.ts';
import { wavHeader } from '../audio/wav-header.ts';
import type { Access } from '../circles/access.ts';
import { fileName } from '../formats/file-name.ts';
import { freeName } from '../formats/save-output.ts';
import { briefTerms } from '../guardianship/brief-terms.ts';
import { type ExportRequest, letOut, review } from '../guardianship/gate.ts';
import { sentenceKey } from '../learning/held-back.ts';
import { storyReader } from '../lessons/story.ts';
import { openRecording } from '../project/recordings.ts';
import { teachingSegments } from '../project/teaching.ts';
import { sayIn } from '../text/phrases.ts';

/** Only what may teach is in it. A tenth of the sentences, with every saying of each, is for testing. */
export async function exportDataset(
  access: Access,
  request: ExportRequest & { folder: string; spelling?: string },
  watch: Watch = {},
) {
  const asked = { ...request, learning: true };
  const { place, allowed: wanted, leftOut } = review(access, asked);
  const teaching = teachingSegments(place);
  const [ids, taught] = [
    new Set(teaching.map(({ id }) => id)),
    new Set(teaching.map(({ recordingId }) => recordingId)),
  ];
  const folder = freeName(join(request.folder, fileName(`${place.settings.language} training set`)));
  const only = wanted.flatMap(({ id }) => (taught.has(id) ? id : []));
  const { allowed } = letOut(access, { ...asked, only, folder }, () => ({ form: 'dataset', path: folder }));
  if (!allowed.length) return { leftOut };
  const [rows, read] = [new Map<string, string[]>(), storyReader(place, request)];
  for (const [done, recording] of allowed.entries()) {
    watch.onProgress?.({ task: 'Saving', done, total: allowed.length });
    using source = openRecording(place.vault, recording.id);
    const parts: Buffer[] = [];
    for await (const { samples, span, last } of cutSpans(
      (await openSpeech(source)).blocks,
      read(recording).filter(({ id }) => ids.has(id)),
    )) {
      watch.signal?.throwIfAborted();
      parts.push(
        Buffer.from(Int16Array.from(samples, (sample) => Math.round(32767 * Math.max(-1, Math.min(1, sample)))).buffer),
      );
      if (!last) continue;
      const [levels, name] = [Buffer.concat(parts.splice(0)), `${span.id}.wav`];
      const split = Number.parseInt(sentenceKey(spokenForm(span.text)).slice(-6), 16) % 10 ? 'train' : 'test';
      mkdirSync(join(folder, split), { recursive: true });
      writeFileSync(
        join(folder, split, name),
        Buffer.concat([wavHeader({ sampleRate, channels: 1, bits: 16 }, levels.length), levels]),
      );
      const row = {
        file_name: name,
        transcription: span.text,
        translation: span.translations[0]?.text ?? '',
        speaker: span.speaker ?? '',
        language: span.language,
      };
      rows.getOrInsert(split, []).push(`${JSON.stringify(row)}\n`);
    }
  }
  for (const [split, lines] of rows) writeWholeFile(join(folder, split, 'metadata.jsonl'), [lines.join('')]);
  const { notices, lines } = briefTerms(place, allowed, sayIn('en'));
  const head = ['---', 'license: other', 'task_categories: [automatic-speech-recognition]', '---'].join('\n');
  const quoted = [...notices, ...lines].map((line) => line.replace(/^/gm, '    '));
  writeWholeFile(join(folder, 'README.md'), [
    [head, 'Do not upload this. It is shared only on these terms:', ...quoted].join('\n\n'),
    '\n',
  ]);
  return { folder, leftOut };
}
