import { join } from 'node:path';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import type { Access } from '../circles/access.ts';
import { fileName } from '../formats/file-name.ts';
import type { Format } from '../formats/write.ts';
import { type ExportRequest, type LeftOut, letOut } from '../guardianship/gate.ts';
import { modelToHandOver } from '../learning/hand-over.ts';
import { requireModel } from '../learning/models.ts';
import { explain } from '../problem.ts';
import { recordingExporter } from './export-recording.ts';
import { listRecordings } from './recordings.ts';

export interface ExportOptions extends ExportRequest {
  format: Format;
  folder: string;
  overwrite?: boolean;
  /** If not each recording's own. */
  spelling?: string;
}

type Written = { path: string; failure?: string; notice?: string } | { leftOut: LeftOut } | { terms: string };

/** Writes a transcript of each recording that the gate lets out, or else the model. One that fails does not stop the rest. */
export async function* exportProject(access: Access, options: ExportOptions): AsyncGenerator<Written> {
  const { vault, settings } = access.place(options.circle);
  const paths = new Map<string, string>();
  const taken = new Set<string>();
  for (const recording of listRecordings(vault)) {
    let name = fileName(recording.title);
    if (taken.has(name.toLowerCase())) name += `-${recording.sha256.slice(0, 8)}`;
    taken.add(name.toLowerCase());
    paths.set(recording.id, join(options.folder, `${name}.${options.format}`));
  }
  const model = options.model ? requireModel(access.place(options.circle)) : undefined;
  const modelPath =
    model && join(options.folder, fileName(`${settings.language} ${model.sha256.slice(0, 8)}.safetensors`));
  const { allowed, leftOut, terms } = letOut(access, options, ({ id }) =>
    modelPath ? { form: 'model', path: modelPath } : { form: options.format, path: paths.get(id)! },
  );
  for (const own of leftOut) yield { leftOut: own };
  if (terms) yield { terms };
  if (model && modelPath && allowed.length) {
    writeWholeFile(modelPath, [modelToHandOver(access.place(options.circle), model, allowed)]);
    yield { path: modelPath };
  }
  const exportRecording = recordingExporter(access.place(options.circle));
  for (const recording of model ? [] : allowed) {
    const path = paths.get(recording.id)!;
    try {
      yield { path, notice: await exportRecording(recording, path, options) };
    } catch (error) {
      yield { path, failure: explain(error, (error as NodeJS.ErrnoException).path ?? path) };
    }
  }
}
