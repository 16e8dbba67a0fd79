/** Brings a project and a stick up to date with each other. Nobody else may be at work. */
import { resolve } from 'node:path';
import type { Watch } from '../../native-models/progress.ts';
import { type Access, type Circle, passFor } from '../circles/access.ts';
import { fileBar, isBarred, isOnHold } from '../circles/bars.ts';
import { circleIds } from '../circles/keys.ts';
import { type SignedIn, signIn } from '../circles/people.ts';
import { settle } from '../circles/settle.ts';
import { describeLeftOut, letOut } from '../guardianship/gate.ts';
import { retireModels } from '../learning/retire.ts';
import { speakersIn } from '../project/belongings.ts';
import { lockForWork } from '../project/locks.ts';
import type { Project } from '../project/project.ts';
import { findRecording, getRecording, type Recording } from '../project/recordings.ts';
import { column } from '../project/vault.ts';
import { blamed, requirePluggedIn } from '../removable.ts';
import { mergeDetails, mergeTable } from './details.ts';
import { bringFile, DamagedCopy } from './files.ts';
import { followErasures, isErased, mergeBars, mergeErasures } from './flags.ts';
import { isLetter, movedOutOf } from './letterbox.ts';
import { carryLetters, openLetters, sealBarred } from './letters.ts';
import { catchUp, mayReplaceKey, mergeMembers, mergePeople, startCircle } from './people.ts';
import { dropDoubledDrafts, mergeRecording } from './recordings.ts';
import { rivalsIn } from './rivals.ts';
import { seal } from './seal.ts';
import { openStick, requireSound, stickFolder } from './stick.ts';

export interface ExchangeRequest {
  stick: string;
  /** The recordings to put on the stick, if not all. Those that are on it already are always brought up to date. */
  only?: string[];
  /** Without them, circles stay as they are. */
  credentials?: { name?: string; passphrase: string };
}

const tally = () => ({ recordings: 0, segments: 0 });

export async function exchange(access: Access, request: ExchangeRequest, watch: Watch = {}) {
  const folder = stickFolder(request.stick, access.project);
  using _ = lockForWork(folder, { alone: true });
  try {
    using stick = openStick(folder);
    const [outcome] = await Promise.allSettled([merge(access, stick, request, watch)]);
    requirePluggedIn(folder);
    // After a failure too, so that the stick is not left unguarded by a mistyped passphrase.
    seal(folder);
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  } catch (error) {
    throw blamed(error, folder, access.project.folder);
  }
}

async function merge(access: Access, stick: Access, { only, credentials }: ExchangeRequest, watch: Watch) {
  const [{ project }, { folder }] = [access, stick.project];
  const [received, sent, notices, failures] = [tally(), tally(), [] as string[], [] as string[]];
  const sides = [
    [stick, access],
    [access, stick],
  ] as const;

  type Choice = (recording: Recording) => boolean;

  function unlessDamaged(from: Project, work: () => void): void {
    try {
      work();
    } catch (error) {
      // A letter is discarded once it has been merged, so nothing of it may be passed over.
      if (!(error instanceof DamagedCopy) || isLetter(from.circle?.id ?? '')) throw error;
      failures.push(error.message);
    }
  }

  function mergeRecordings(from: Project, to: Project, isChosen: Choice): void {
    const counts = to.folder === folder ? sent : received;
    const [isFromLetter, moved] = [isLetter(from.circle?.id ?? ''), movedOutOf(to)];
    const isElsewhere = ({ id, sha256 }: Recording) =>
      to.circle
        ? !!findRecording(to.open, 'sha256', sha256) ||
          (!isFromLetter && (moved.has(fileBar(to, sha256)) || !isBarred(to, fileBar(to, sha256))))
        : isBarred(to, fileBar(to, sha256)) || speakersIn(from.vault, [id]).some((name) => isOnHold(to, name));
    const recordings = column(from.vault, 'SELECT id FROM recordings ORDER BY rowid').map((id) =>
      getRecording(from.vault, id),
    );
    for (const [done, recording] of recordings.entries()) {
      watch.onProgress?.({ task: counts === sent ? 'Sending' : 'Receiving', done, total: recordings.length });
      const isNew = !findRecording(to.vault, 'sha256', recording.sha256);
      if (isElsewhere(recording) || (isNew && (isErased(to, recording.sha256) || !isChosen(recording)))) continue;
      unlessDamaged(from, () => {
        const changed = mergeRecording(from, to, recording);
        if (changed && counts === received)
          dropDoubledDrafts(to, findRecording(to.vault, 'sha256', recording.sha256)!.id);
        counts.recordings += Number(isNew);
        counts.segments += isNew ? 0 : changed;
      });
    }
  }

  function mergeVault(from: Project, to: Project, isChosen: Choice = () => true): void {
    mergeRecordings(from, to, isChosen);
    // A refusal must arrive even if its proof is damaged.
    mergeDetails(from, to, (file) => unlessDamaged(from, () => bringFile(from, to, file)));
  }

  async function exchangeCircle(id: string, person: SignedIn): Promise<void> {
    const circleIn = (side: Access) => side.circles.find(({ circle }) => circle.id === id);
    for (const [from, to] of sides) {
      const [source, target] = [circleIn(from), circleIn(to)];
      if (
        !source ||
        (target
          ? target.circle.key.generation >= source.circle.key.generation
          : circleIds(to.project.folder).includes(id))
      )
        continue;
      if (target && !mayReplaceKey(source, target, to === stick)) continue;
      await (target ? catchUp(source, target) : startCircle(source, to.project));
      to.present(await passFor(to.project.folder, person));
    }
    const [ours, theirs] = [circleIn(access), circleIn(stick)] as [Circle?, Circle?];
    if (!ours || !theirs || ours.circle.key.key !== theirs.circle.key.key) {
      const cause =
        ours && theirs
          ? "the stick's key does not follow from this laptop's. If it was changed on two laptops, change it here until it is the newer"
          : 'you cannot open it on both sides';
      return void failures.push(`${(ours ?? theirs)!.circle.name}: this circle was not exchanged, because ${cause}`);
    }
    await mergeMembers(theirs, ours);
    mergeTable(theirs, ours, 'letterboxes', 'bar');
    mergeTable(ours, theirs, 'letterboxes', 'bar');
    mergeVault(theirs, ours);
    await openLetters(ours, (letter) => {
      mergeVault(letter, ours);
      // Some of it may have been released since.
      mergeRecordings(letter, project, () => false);
    });
    for (const side of [ours, theirs]) await sealBarred(side);
    await followErasures(ours, false);
    await mergeMembers(ours, theirs);
    const shown = new Set(column(ours.vault, 'SELECT id FROM recordings WHERE binned IS NULL'));
    mergeVault(ours, theirs, ({ id: own }) => shown.has(own) && (only?.includes(own) ?? true));
    await followErasures(theirs, true);
  }

  settle(stick);
  for (const [from, to] of sides) mergePeople(from.project, to.project);
  const person = credentials && (await signIn(project.folder, credentials.name, credentials.passphrase));
  for (const side of [access, stick]) {
    side.present(person ? await passFor(side.project.folder, person) : side.pass && { ...side.pass, keys: [] });
    if (side === stick) requireSound(stick, stick.circles);
    settle(side);
  }
  access.require(project, 'worker');

  for (const [from, to] of sides) {
    mergeBars(from.project, to.project, to === stick);
    mergeErasures(from.project, to.project);
  }
  const sealed = await sealBarred(project);
  // A hold may have barred more files just now.
  mergeBars(project, stick.project, true);
  await sealBarred(stick.project);
  carryLetters(stick.project, project);
  await followErasures(stick.project, true);
  mergeVault(stick.project, project);
  await followErasures(project, false);
  const unsent = column(project.vault, 'SELECT id FROM recordings').filter((id) => {
    const { sha256 } = getRecording(project.vault, id);
    return (
      (only?.includes(id) ?? true) &&
      !findRecording(stick.project.vault, 'sha256', sha256) &&
      !isErased(project, sha256)
    );
  });
  // A page of credits would go on naming a recording after it had been restricted.
  const { allowed, leftOut } = letOut(access, { only: unsent, folder, uncredited: true }, () => ({
    form: 'exchange',
    path: resolve(folder),
  }));
  notices.push(...leftOut.map(describeLeftOut));
  const permitted = new Set(allowed.map(({ id }) => id));
  mergeVault(project, stick.project, ({ id }) => permitted.has(id));

  const opened = new Set([...access.circles, ...stick.circles].map(({ circle }) => circle.id));
  for (const id of opened) await exchangeCircle(id, person!);
  carryLetters(stick.project, project);
  carryLetters(project, stick.project);
  settle(access);
  retireModels(project);
  const locked = new Set([project.folder, folder].flatMap(circleIds).filter((id) => !isLetter(id) && !opened.has(id)))
    .size;
  const rivals = access.all.flatMap(({ vault }) => rivalsIn(vault)).length;
  return { folder, received, sent, sealed, locked, rivals, notices, failures };
}
