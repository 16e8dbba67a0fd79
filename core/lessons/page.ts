/** A page that needs nothing but itself: its font, style and script are inside it. */
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { html, raw } from 'hono/html';
import type { BriefTerms } from '../guardianship/brief-terms.ts';
import { fontBytes } from '../print/sheet.ts';

export const lessonResource = (name: string) =>
  readFileSync(new URL(import.meta.resolve(`#resources/lessons/${name}`)), 'utf8');

type Markup = ReturnType<typeof html>;

export function page(
  { title, locale, terms }: { title: string; locale: string; terms: BriefTerms },
  body: Markup,
  scriptName: string,
): string {
  const script = lessonResource(scriptName);
  const policy = `default-src 'none'; img-src data:; font-src data:; media-src blob: file: 'self'; style-src 'unsafe-inline'; script-src 'sha256-${hash('sha256', script, 'base64')}'`;
  return html`<!doctype html>
<html lang="${locale}"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>@font-face{font-family:Lesson;src:url(data:font/ttf;base64,${fontBytes().toString('base64')})}
${raw(lessonResource('page.css'))}</style></head>
<body><header><h1 dir="auto">${title}</h1>${terms.notices.map((notice) => html`<p class="notice" dir="auto">${notice}</p>`)}</header>
${body}
<footer>${terms.lines.map((line) => html`<p dir="auto">${line}</p>`)}</footer>
<script>${raw(script)}</script></body></html>
`.toString();
}
