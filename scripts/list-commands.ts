import { writeFileSync } from 'node:fs';
import { commandsPage, commandsPath } from './commands-page.ts';

writeFileSync(commandsPath, commandsPage);
