import { z } from 'zod';
import type { Vault } from '../project/vault.ts';
import { spellingName } from '../spelling/spellings.ts';

const line = z.string().trim().max(500);

export const speakerName = z.string().trim().min(1).max(200).normalize();

/** What people say about a recording. */
export const detailsSchema = z
  .object({
    title: line.min(1),
    speakers: z.array(speakerName).max(200),
    /** As much as is known: 1998, 1998-04 or 1998-04-23. */
    date: z.string().regex(/^(\d{4}(-\d\d){0,2})?$/),
    place: line,
    dialect: line,
    genre: line,
    notes: z.string().max(100_000),
    teaches: z.boolean(),
    spelling: spellingName,
  })
  .partial();
export type Details = z.infer<typeof detailsSchema>;

export function setDetails({ db }: Vault, id: string, details: Details): void {
  const { speakers, teaches } = details;
  const values = {
    ...details,
    speakers: speakers && JSON.stringify(speakers),
    teaches: teaches === undefined ? undefined : +teaches,
  };
  const columns = detailsSchema.keyof().options.filter((column) => values[column] !== undefined);
  if (!columns.length) return;
  db.prepare(`UPDATE recordings SET ${columns.map((column) => `${column} = @${column}`)} WHERE id = @id`).run({
    ...values,
    id,
  });
}
