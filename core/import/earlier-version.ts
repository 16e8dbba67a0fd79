/** Works out which of a recording's known ELAN files, if any, a new one was edited from. */
import { isDeepStrictEqual } from 'node:util';
import type { ElanVersion } from '../project/elan-versions.ts';
import { identical, pairBy, sameText, sameTimes } from '../project/pair-segments.ts';
import { looseStem } from './find-media.ts';

type Identity = Pick<ElanVersion, 'path' | 'origin' | 'sha256'>;

/** ELAN adds a URN on first saving a file that has none. A file of ours never began as someone else's. */
function originsAgree(file: Identity, version: Identity): boolean {
  return file.origin === version.origin || (version.origin === null && file.origin!.startsWith('urn:'));
}

/** Whether a version is, going by its header and name alone, a copy of the same document. */
export function isNamesake(file: Identity, version: Identity): boolean {
  if (file.sha256 === version.sha256 || (file.origin !== null && file.origin === version.origin)) return true;
  return (file.origin === null || originsAgree(file, version)) && looseStem(file.path) === looseStem(version.path);
}

export interface Earlier {
  version: ElanVersion;
  /** False when the file may be an excerpt of the version, not an edit of it. */
  removes: boolean;
  /** The file says just what the version did, and a later version said otherwise. */
  outdated?: boolean;
}

/** `versions` are newest first. */
export function findEarlierVersion(file: ElanVersion, versions: ElanVersion[]): Earlier | undefined {
  const sameBytes = versions.find(({ sha256 }) => sha256 === file.sha256);
  if (sameBytes) return { version: sameBytes, removes: true };

  const relatives = versions.flatMap((version) => {
    const shared = (key: typeof identical) => pairBy(key, version.annotations, file.annotations).size;
    const namesake = isNamesake(file, version);
    const related =
      (namesake && (version.path === file.path || shared(sameTimes) + shared(sameText) > 0)) ||
      shared(identical) > version.annotations.length / 2;
    if (!related) return [];
    const unchanged = shared((segment) => [...identical(segment), segment.translations]);
    const changes = version.annotations.length + file.annotations.length - 2 * unchanged;
    return [{ version, changes, removes: namesake || originsAgree(file, version) }];
  });

  const sameTiers = ({ version }: Earlier) => isDeepStrictEqual(version.tiers, file.tiers);
  const latest = relatives.find(({ removes }) => removes);
  // Reading other tiers changes everything, so then only the latest reading is a fair base.
  if (latest && !sameTiers(latest)) return latest;

  const ranked = relatives.toSorted((a, b) => Number(b.removes) - Number(a.removes) || a.changes - b.changes);
  const closest = ranked.find(sameTiers) ?? ranked[0];
  if (closest?.changes === 0) return { ...closest, outdated: !!latest && closest !== latest };
  // A file edited in place follows its last version, even where an edit was taken back.
  return relatives.find(({ version, removes }) => removes && version.path === file.path) ?? closest;
}
