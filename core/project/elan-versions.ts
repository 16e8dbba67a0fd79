/** The ELAN files that came into or went out of the project, each with what its annotations held at the time. */
import { randomUUID } from 'node:crypto';
import type { TierOverride } from '../formats/elan/choose-tiers.ts';
import type { ElanDocument } from '../formats/elan/document.ts';
import { originProperty } from '../formats/elan/draft-marks.ts';
import type { ElanSegment } from '../formats/elan/read.ts';
import { type Content, contentOf } from './segments.ts';
import type { Vault } from './vault.ts';

export interface LinkedAnnotation extends Content {
  tier: string;
  annotationId: string;
  /** Null when the project did not take it: a draft of speech that a person had already written down. */
  segmentId: string | null;
}

export interface ElanVersion {
  path: string;
  origin: string | null;
  /** This, `file` and `saved` are null for an export. */
  sha256: string | null;
  file: string | null;
  saved: number | null;
  tiers: TierOverride;
  annotations: LinkedAnnotation[];
}

/** What names a file through its edits: our own digest, or the URN that ELAN gives it. */
export function originOf({ properties }: ElanDocument): string | null {
  return properties.get(originProperty) || properties.get('URN') || null;
}

export function linkAnnotation(segment: ElanSegment, segmentId: string | null = null): LinkedAnnotation {
  return { ...contentOf(segment), tier: segment.tier, annotationId: segment.annotationId, segmentId };
}

/** Newest first. */
export function readVersions(vault: Vault, recordingId: string): ElanVersion[] {
  return vault.db
    .prepare<[string], Omit<ElanVersion, 'tiers' | 'annotations'> & { tiers: string; annotations: string }>(
      `SELECT path, origin, sha256, file, saved, tiers, annotations FROM elan_versions
       WHERE recording_id = ? ORDER BY rowid DESC`,
    )
    .all(recordingId)
    .map((row) => ({ ...row, tiers: JSON.parse(row.tiers), annotations: JSON.parse(row.annotations) }));
}

export function addVersion(vault: Vault, recordingId: string, version: ElanVersion): void {
  const json = { tiers: JSON.stringify(version.tiers), annotations: JSON.stringify(version.annotations) };
  vault.db
    .prepare(
      `INSERT INTO elan_versions
       VALUES (@id, @recordingId, @created, @path, @origin, @sha256, @file, @saved, @tiers, @annotations)`,
    )
    .run({ ...version, ...json, id: randomUUID(), recordingId, created: new Date().toISOString() });
}

/** The recordings that this very file, or another copy with its origin, has belonged to. */
export function recordingsWithVersion(vault: Vault, sha256: string, origin: string | null): string[] {
  return vault.db
    .prepare<unknown[], string>('SELECT DISTINCT recording_id FROM elan_versions WHERE sha256 = ? OR origin = ?')
    .pluck()
    .all(sha256, origin);
}
