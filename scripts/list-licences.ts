import { writeFileSync } from 'node:fs';
import { licencesPage, licencesPath } from './licences-page.ts';

writeFileSync(licencesPath, licencesPage);
