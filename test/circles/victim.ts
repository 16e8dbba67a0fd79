/** Does one kind of work over and over until it is killed, saying what it is about to do and when it is confirmed. */
import { randomBytes, randomUUID } from 'node:crypto';
import { appendFileSync, writeFileSync, writeSync } from 'node:fs';
import { flushCompileCache } from 'node:module';
import { join } from 'node:path';
import { wavHeader } from '../../core/audio/wav-header.ts';
import { backUp } from '../../core/backup/backup.ts';
import { Access } from '../../core/circles/access.ts';
import { rekey } from '../../core/circles/rekey.ts';
import { release, restrict } from '../../core/circles/restrict.ts';
import { admit } from '../../core/circles/settle.ts';
import { applyEdit } from '../../core/editing/edits.ts';
import { writeTranscript } from '../../core/formats/write.ts';
import { importPaths } from '../../core/import/import.ts';
import { readSegments } from '../../core/project/segments.ts';

const { work, folder, scratch, stick, keeper, id, diary } = JSON.parse(process.argv[2]!);
const tell = (news: object) => appendFileSync(diary, `${JSON.stringify(news)}\n`);
const access = new Access(folder);
await admit(access, keeper);

async function edit() {
  const [place, text] = [access.holding(id), `marker ${randomUUID()}`];
  tell({ trying: { text } });
  const changes = readSegments(place.vault, id).map((segment) => ({ id: segment.id, text }));
  applyEdit(place, id, { id: randomUUID(), changes }, 'Kay');
  tell({ text });
}

const works: Record<string, (round: number) => Promise<unknown>> = {
  edit,
  async import(round) {
    const title = randomUUID();
    const audioPath = join(scratch, `${title}.wav`);
    writeFileSync(
      audioPath,
      Buffer.concat([wavHeader({ sampleRate: 8000, channels: 1, bits: 16 }, 8000), randomBytes(8000)]),
    );
    const segments = [0, 0.2].map((start) => ({
      start,
      end: start + 0.1,
      speaker: null,
      language: null,
      text: 'aba',
      words: [],
    }));
    writeFileSync(
      join(scratch, `${title}.eaf`),
      writeTranscript({ segments }, 'eaf', { audioPath, outputFolder: scratch }),
    );
    for await (const result of importPaths(access.all[round % 2]!, [audioPath])) {
      if ('failure' in result) throw new Error(result.failure);
      tell({ imported: title });
    }
  },
  async restrict() {
    const from = access.holding(id);
    const to = [undefined, ...access.circles].filter((own) => own?.circle.id !== from.circle?.id)[
      randomBytes(1)[0]! % 2
    ];
    const place = to?.circle.name ?? 'open';
    tell({ trying: { place } });
    await (to ? restrict(access, from, [id], to) : release(access, from, [id]));
    tell({ place });
  },
  async rekey() {
    await rekey(access, access.circle('Elders'), {});
    await edit();
  },
  async backup() {
    await edit();
    await backUp(access, stick);
    tell({ backedUp: true });
  },
};

for (let round = 0; ; round++) {
  const began = performance.now();
  await works[work]!(round);
  if (round) continue;
  const tookMs = performance.now() - began;
  flushCompileCache(); // for the next victim: this one will not exit
  writeSync(1, `${tookMs}`);
}
