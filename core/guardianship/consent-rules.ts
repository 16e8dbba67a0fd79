/** What the speakers have agreed to, as it stands now. */
import { nameBar } from '../circles/bars.ts';
import { oncePerDatabase } from '../project/prepared.ts';
import { type Project, vaultsOf } from '../project/project.ts';
import type { Vault } from '../project/vault.ts';
import type { consentForms, Use } from './uses.ts';

export interface Decision {
  id: string;
  /** Empty for speech that is put down to nobody. */
  speaker: string;
  /** Set for an exception. */
  recordingId: string | null;
  use: Use;
  given: number;
  form: (typeof consentForms)[number];
  note: string;
  proof: string | null;
  author: string;
  created: string;
}

/** Oldest first. */
export function decisionsIn(vaults: Vault[]): Decision[] {
  const query = `SELECT id, speaker, recording_id AS recordingId, use, given, form, note, proof, author, created
    FROM consents ORDER BY rowid`;
  const all = vaults.flatMap(({ db }) => db.prepare<[], Decision>(query).all());
  return [...new Map(all.map((own) => [own.id, own])).values()].sort((a, b) => a.created.localeCompare(b.created));
}

/**
 * The latest word counts. An exception for one recording outlasts a later general yes, and not a later general no.
 * Without a word, learning is allowed and the rest is not.
 */
export function consentRules(project: Project, vaults = vaultsOf(project)) {
  const keyOf = (speaker: string, recordingId: string | null, use: Use) => `${use} ${recordingId} ${speaker}`;
  const ranked = decisionsIn(vaults).map((decision, rank) => ({ ...decision, rank }));
  const byKey = Map.groupBy(ranked, (own) => keyOf(own.speaker, own.recordingId, own.use));
  const answers = new Map<string, boolean>();
  function decide(speaker: string, recordingId: string | null, use: Use): boolean {
    let [allowed, isException] = [use === 'learning', false];
    const own = [speaker, nameBar(project, speaker)].flatMap((name) =>
      [...new Set([null, recordingId])]
        .flatMap((id) => byKey.get(keyOf(name, id, use)) ?? [])
        .sort((a, b) => a.rank - b.rank),
    );
    for (const decision of own.sort((a, b) => a.created.localeCompare(b.created))) {
      if (decision.recordingId || !decision.given || !isException) {
        [allowed, isException] = [!!decision.given, !!decision.recordingId];
      }
    }
    return allowed;
  }
  return (speaker: string, recordingId: string | null, use: Use): boolean => {
    const key = keyOf(speaker, recordingId, use);
    return answers.getOrInsertComputed(key, () => decide(speaker, recordingId, use));
  };
}

/** Who may be speaking in a segment. `named` is the recording's own list, as JSON. */
export function voicesOf(speaker: string | null, named: string): string[] {
  if (speaker !== null) return [speaker];
  const names = JSON.parse(named) as string[];
  return names.length ? names : [''];
}

const speakerQueries = oncePerDatabase((db) => {
  const query = <T>(text: string) => db.prepare<[string], T>(text).pluck();
  return {
    named: query<string>('SELECT speakers FROM recordings WHERE id = ?'),
    heard: query<string | null>('SELECT DISTINCT speaker FROM totals WHERE recording_id = ? ORDER BY speaker'),
  };
});

/** Everyone whose consent a whole recording needs. */
export function voicesIn(vault: Vault, id: string): string[] {
  const queries = speakerQueries(vault);
  const [named, heard] = [queries.named.get(id)!, queries.heard.all(id)];
  return [
    ...new Set([...JSON.parse(named), ...(heard.length ? heard : [null]).flatMap((own) => voicesOf(own, named))]),
  ];
}

/** Copies a speaker's general refusals, and nothing else about them, into the open vault under `as`. */
export function postRefusals(from: Vault, open: Vault, speaker: string, as: string): void {
  const post = open.db.prepare("INSERT OR IGNORE INTO consents VALUES (?, ?, NULL, ?, 0, ?, '', NULL, '', ?)");
  const general = decisionsIn([from]).filter((own) => own.speaker === speaker && !own.recordingId);
  for (const { id, use, given, form, created } of new Map(general.map((own) => [own.use, own])).values()) {
    if (!given) post.run(`${id}+`, as, use, form, created);
  }
}
