import type { z } from 'zod';
import { Problem } from '../core/problem.ts';

/** Checks options against the schema that the API uses for the same thing. */
export function valid<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const { path, message } = error.issues[0]!;
  throw new Problem(`${path.join(' ')}: ${message}`);
}
