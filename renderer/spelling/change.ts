import type { Spelling } from '../../core/spelling/spellings.ts';
import { api, ask } from '../backend/client.ts';
import { useAction } from '../backend/queries.ts';

export const changeSpelling = (json: Partial<Spelling>) => ask(api.spelling.$patch({ json }));
export const useSpellingChange = () => useAction(changeSpelling, true);
