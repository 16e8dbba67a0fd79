/** Brings one ELAN file into a recording, in one transaction. */
import { extname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { barIfRestricted } from '../circles/bars.ts';
import { isDraftFile } from '../formats/draft-files.ts';
import { type TierOverride, tiersNamed } from '../formats/elan/choose-tiers.ts';
import { isElanFile } from '../formats/elan/document.ts';
import { readTranscript, type TierChoice } from '../formats/elan/read.ts';
import { refuseHeld } from '../library/speaker-homes.ts';
import { checksum } from '../project/checksum.ts';
import { addVersion, type ElanVersion, linkAnnotation, originOf, readVersions } from '../project/elan-versions.ts';
import { identical, pairBy } from '../project/pair-segments.ts';
import type { Project } from '../project/project.ts';
import type { Recording } from '../project/recordings.ts';
import { appendRevisions, readSegments } from '../project/segments.ts';
import { findEarlierVersion, isNamesake } from './earlier-version.ts';
import { merge } from './merge.ts';
import type { ElanFile } from './read-annotations.ts';
import { asOneSegment } from './untimed.ts';

export interface ElanOptions extends TierOverride {
  /** A person has checked the whole file, drafts that needed no change included. */
  checked?: boolean;
  author?: string;
}

export interface ElanOutcome {
  choice: TierChoice[];
  added: number;
  revised: number;
  removed: number;
  notices: string[];
}

const clockSlack = 2000; // milliseconds; FAT keeps file times to two seconds
const longestClip = 60; // seconds
const endSlack = 1; // seconds

export function importElan(project: Project, recording: Recording, file: ElanFile, options: ElanOptions): ElanOutcome {
  const { vault } = project;
  const identity = { path: file.absolute, origin: originOf(file.document), sha256: checksum(file.bytes) };
  const stored = { file: `elan/${identity.sha256}${extname(file.path).toLowerCase()}`, saved: file.saved };

  const transaction = vault.db.transaction((): ElanOutcome => {
    const versions = readVersions(vault, recording.id);
    const tiers = tiersInForce(file, options, versions.find((version) => isNamesake(identity, version))?.tiers);
    const read = readTranscript(file.document, tiers, file.media.origin);
    const { segments, choice, estimated } = file.document.untimed ? asOneSegment(read, recording) : read;
    if (file.document.untimed && recording.duration > longestClip) {
      const notice = 'left out: it has no times, and its audio is over a minute long. Use "voicekeep align"';
      return { choice: [], added: 0, revised: 0, removed: 0, notices: [notice] };
    }
    refuseHeld(project, [...new Set(segments.map(({ speaker }) => speaker))]);
    const incoming = segments.map((segment) =>
      linkAnnotation({ ...segment, draft: segment.draft && !options.checked }),
    );
    const version: ElanVersion = { ...identity, ...stored, tiers, annotations: incoming };
    const earlier = findEarlierVersion(version, versions);
    const base = earlier?.version;
    const unchanged = { choice, added: 0, revised: 0, removed: 0, notices: [] };

    const known = base?.sha256 === version.sha256;
    const checksDrafts = options.checked && base?.annotations.some(({ draft }) => draft);
    if (known && !checksDrafts && (isDeepStrictEqual(base.tiers, tiers) || !namesTiers(options))) return unchanged;
    if (!known && base?.saved && stored.saved < base.saved - clockSlack) {
      const notice = `left out: it was saved before ${base.path}, which is imported. To use it, save it again in ELAN`;
      return { ...unchanged, notices: [notice] };
    }

    // A program that drops the header's marks has not checked the text.
    for (const [annotation, before] of options.checked ? [] : pairBy(identical, base?.annotations ?? [], incoming)) {
      annotation.draft ||= before.draft;
    }

    const current = readSegments(vault, recording.id);
    // Only an ELAN file can say which of its texts are drafts.
    const drafted = new Set(current.flatMap(({ draft, text }) => (draft ? text : [])));
    const unmarked = options.checked || isElanFile(file.path) ? [] : incoming;
    const isAllDraft = unmarked.length > 0 && isDraftFile(identity.sha256);
    for (const own of unmarked) own.draft ||= isAllDraft || drafted.has(own.text);
    const merged = merge({ current, base: base?.annotations ?? [], incoming, removes: earlier?.removes ?? false });
    barIfRestricted(project, identity.sha256);
    vault.write(stored.file, [file.bytes]);
    appendRevisions(project, recording.id, merged.revisions, options.author);
    addVersion(vault, recording.id, {
      ...version,
      saved: known ? base.saved : stored.saved,
      annotations: merged.annotations,
    });

    const existing = new Set(current.map(({ id }) => id));
    const added = merged.revisions.filter(({ id }) => !existing.has(id)).length;
    const removed = merged.revisions.filter(({ deleted }) => deleted).length;
    const drafts = incoming.filter(({ draft }) => draft).length - merged.refusedDrafts;
    const late = incoming.filter(({ end }) => end > recording.duration + endSlack).length;
    const counted: [number, string][] = [
      [drafts, 'unchanged drafts, which do not teach (if a person checked them all, import with --checked)'],
      [merged.refusedDrafts, "drafts left out, because the project has a person's text there"],
      [merged.conflicts, "texts also changed in the project (this file's are now current; the history keeps both)"],
      [merged.doubled, 'segments that overlap text from another ELAN file (both are kept)'],
      [estimated, 'segments with estimated times, because they are not aligned in ELAN'],
      [late, 'segments that end after the audio does (check that it is the right recording, and whole)'],
    ];
    const notices = counted.filter(([count]) => count).map(([count, what]) => `${what}: ${count}`);
    if (earlier?.outdated) notices.push('this says the same as an earlier version, so the later changes were kept');
    return { choice, added, removed, revised: merged.revisions.length - added - removed, notices };
  });
  return transaction.immediate();
}

const namesTiers = ({ tiers, translationTiers }: TierOverride) => !!(tiers?.length || translationTiers?.length);

/** An override holds for later versions of the file too, as long as they have its tiers. */
function tiersInForce({ document }: ElanFile, given: TierOverride, remembered: TierOverride = {}): TierOverride {
  if (given.exact) return { tiers: given.tiers, translationTiers: given.translationTiers, exact: true };
  const inForce: TierOverride = remembered.exact && !namesTiers(given) ? { exact: true } : {};
  for (const kind of ['tiers', 'translationTiers'] as const) {
    if (given[kind]?.length) inForce[kind] = given[kind];
    else if (tiersNamed(document, remembered[kind]).length) inForce[kind] = remembered[kind];
  }
  return inForce;
}
