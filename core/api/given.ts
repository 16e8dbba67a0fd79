import { zValidator } from '@hono/zod-validator';
import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';

/** Checks one part of a request, and answers 400 with one line if it is not valid. */
export const given = <Part extends 'json' | 'query' | 'param', Schema extends z.ZodType>(part: Part, schema: Schema) =>
  zValidator(part, schema, (result) => {
    if (!result.success) throw new HTTPException(400, { message: z.prettifyError(result.error) });
  });

export const wholeNumber = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);

export const bytesOf = async (c: Context) => new Uint8Array(await c.req.arrayBuffer());

export const path = z.string().min(1).max(4096);

/** Without one, the open vault. */
export const circle = z.string().optional();
export const inCircle = given('query', z.object({ circle }));

/** A small file. */
export const attached = z.object({ name: z.string().max(300), content: z.base64() });
