// Fills release/staged with what an installer holds beside the app's own code.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { watch } from '../../cli/terminal.ts';
import { modelsWanted } from '../../core/base-models/get.ts';
import { writeLicences } from './licences.ts';
import { packModel } from './models.ts';
import { copyWindowsRuntime } from './windows-runtime.ts';

const staged = 'release/staged';

rmSync(staged, { recursive: true, force: true });
writeLicences(join(staged, 'licences'));
if (process.platform === 'win32') copyWindowsRuntime(staged);
for (const model of modelsWanted([])) await packModel(model, join(staged, 'models'), watch);
