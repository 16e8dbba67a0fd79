/** What has been restricted on another laptop leaves the open vault at once, sealed, with the work done on it here. */
import { randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { isDatabase, projectFiles } from '../backup/project-files.ts';
import { openFile } from '../byte-source.ts';
import type { Circle } from '../circles/access.ts';
import { fileBar, isBarred, nameBar } from '../circles/bars.ts';
import { openCircleVault } from '../circles/circle-vault.ts';
import { circleFolder, circleIds, keyPath, keysFor, newSecret, writeKey } from '../circles/keys.ts';
import { finishMoves, move } from '../circles/move.ts';
import { fileBars } from '../circles/restrict.ts';
import { withVoiceOf } from '../guardianship/held-recordings.ts';
import { retireModels } from '../learning/retire.ts';
import { Problem } from '../problem.ts';
import { belongingsOf, speakersIn } from '../project/belongings.ts';
import { chunks } from '../project/checksum.ts';
import { openVaultPath } from '../project/folder.ts';
import type { Project } from '../project/project.ts';
import { column } from '../project/vault.ts';
import { requirePluggedIn } from '../removable.ts';
import { isLetter, letterboxOf, letterMark, movedOutOf } from './letterbox.ts';
import { insertRows, rowsOf } from './rows.ts';

/** From the open vault what is barred, and from a circle what has moved to another. Gives how many recordings. */
export async function sealBarred(project: Project): Promise<number> {
  const { vault, open, folder } = project;
  const moved = movedOutOf(project);
  const all = () => rowsOf(vault, 'SELECT id, sha256 FROM recordings') as { id: string; sha256: string }[];
  const before = all().length;
  const names = [
    ...new Set([
      ...speakersIn(
        vault,
        all().map(({ id }) => id),
      ),
      ...column(vault, 'SELECT name FROM speakers'),
    ]),
  ];
  const barred = [
    ...all().map(({ id, sha256 }) => ({ bar: fileBar(project, sha256), ids: [id], persons: [] as string[] })),
    ...names.map((name) => ({ bar: nameBar(project, name), ids: [] as string[], persons: [name] })),
  ].filter(({ bar }) => (project.circle ? moved.has(bar) : isBarred(project, bar)));
  const recipientOf = ({ bar }: { bar: string }) =>
    column(vault, 'SELECT recipient FROM letterboxes WHERE bar = ?', bar)[0];
  for (const [recipient, own] of Map.groupBy(barred, recipientOf)) {
    if (!recipient)
      throw new Problem(
        `${folder}: something here has been restricted. A member of its circle must sign in where that was done, and exchange again`,
      );
    const persons = own.flatMap((one) => one.persons);
    const left = new Set(all().map(({ id }) => id));
    const ids = [
      ...left.intersection(
        new Set([...own.flatMap((one) => one.ids), ...persons.flatMap((name) => withVoiceOf(vault, name))]),
      ),
    ];
    const key = {
      id: letterMark + randomUUID().slice(letterMark.length),
      generation: 1,
      key: newSecret(),
      names: newSecret(),
    };
    using letter = openCircleVault(folder, key, { create: true });
    await writeKey(folder, key, [recipient]);
    const bars = fileBars(project, ids);
    for (const name of persons) vault.db.prepare('DELETE FROM renames WHERE name = ?').run(name);
    insertRows(
      open,
      'letterboxes',
      bars.map((bar) => ({ bar, recipient })),
    );
    // Without them, the letter's details would count as never changed.
    letter.db.transaction(insertRows)(letter, 'stamps', rowsOf(vault, 'SELECT * FROM stamps'));
    const to = { ...project, vault: letter, circle: { id: key.id, name: '', key } };
    await move({ from: project, to, what: { ...belongingsOf(vault, ids, persons), models: [] }, barred: bars });
  }
  retireModels(project);
  return before - all().length;
}

function discard(project: Project, id: string): void {
  rmSync(keyPath(project.folder, id), { force: true });
  rmSync(circleFolder(project.folder, id), { recursive: true, force: true });
}

/** Letters travel as they are, until a member has opened them. */
export function carryLetters(from: Project, to: Project): void {
  insertRows(to.vault, 'opened_letters', rowsOf(from.vault, 'SELECT * FROM opened_letters'));
  const opened = new Set(column(to.vault, 'SELECT id FROM opened_letters'));
  for (const id of circleIds(to.folder).filter((own) => isLetter(own) && opened.has(own))) discard(to, id);
  for (const id of circleIds(from.folder).filter(isLetter)) {
    if (opened.has(id) || existsSync(keyPath(to.folder, id))) continue;
    const paths = projectFiles(from.folder)
      .filter((path) => path.startsWith(`circles/${id}/`))
      .flatMap((path) =>
        isDatabase(path) && existsSync(join(from.folder, `${path}-journal`)) ? [path, `${path}-journal`] : path,
      );
    // With its key it counts as there, so that comes last.
    for (const path of paths.sort((a, b) => +a.endsWith('key.age') - +b.endsWith('key.age'))) {
      requirePluggedIn(openVaultPath(to.folder));
      using source = openFile(join(from.folder, path));
      writeWholeFile(join(to.folder, path), chunks(source));
    }
  }
}

/** Hands each letter for this circle to `merge`, and then discards it. */
export async function openLetters(circle: Circle, merge: (letter: Project) => void): Promise<void> {
  const { folder, open } = circle;
  for (const key of await keysFor(folder, letterboxOf(circle.circle.key).identity)) {
    {
      using vault = openCircleVault(folder, key);
      const letter = { ...circle, vault, circle: { id: key.id, name: '', key } };
      // Its laptop may have been stopped in mid-move. To take in a parcel that never left loses nothing.
      insertRows(open, 'handovers', rowsOf(vault, 'SELECT id FROM moves WHERE parcel NOT NULL'));
      finishMoves(letter);
      merge(letter);
    }
    insertRows(open, 'opened_letters', [{ id: key.id }]);
    discard(circle, key.id);
  }
}
