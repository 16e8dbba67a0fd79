/** The evaluation as one HTML file. It names speakers, so it leaves through the gate. */
import { join } from 'node:path';
import { html } from 'hono/html';
import type { Access } from '../circles/access.ts';
import { fileName } from '../formats/file-name.ts';
import { saveOutput } from '../formats/save-output.ts';
import { describeLeftOut, type ExportRequest, letOut } from '../guardianship/gate.ts';
import { Problem } from '../problem.ts';
import { type Locale, sayIn } from '../text/phrases.ts';
import { chartsOf } from './charts.ts';
import type { Evaluation } from './evaluate.ts';

function reportPage(language: string, result: Evaluation, locale: Locale): string {
  const say = sayIn(locale);
  const title = say('report.title', { language });
  const sections = chartsOf(result, say, locale).map(
    ({ title, note, bars }) => html`<section><h2>${title}</h2>${note && html`<p>${note}</p>`}<table>
${bars.map(
  ({ label, size, value, detail }) =>
    html`<tr><th><bdi>${label}</bdi></th><td><svg width="220" height="16" aria-hidden="true"><rect width="${(220 * size).toFixed(1)}" height="16" rx="3"/></svg></td><td><b>${value}</b></td><td><small>${detail}</small></td></tr>\n`,
)}</table></section>\n`,
  );
  return html`<!doctype html>
<html lang="${locale}"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>body{font:1rem/1.5 "Charis SIL",sans-serif;max-width:50rem;margin:2rem auto;padding:0 1rem;color:#2f2620}section{break-inside:avoid}th{width:11rem;text-align:start;font-weight:400}td{padding:.1rem .5rem}rect{fill:#a8431f}small,p{color:#675a4e}</style>
<h1>${title}</h1><p>${say('report.text')}</p>
${sections}</html>
`.toString();
}

export function saveReport(
  access: Access,
  result: Evaluation,
  request: ExportRequest & { folder: string; locale: Locale },
): string {
  const { language } = access.project.settings;
  const stamp = new Date().toISOString().slice(0, 19).replace('T', ' ').replaceAll(':', '');
  const path = join(request.folder, `${fileName(`${language} report ${stamp}`)}.html`);
  const { leftOut } = letOut(access, { ...request, model: true }, () => ({ form: 'report', path }));
  if (leftOut[0]) throw new Problem(describeLeftOut(leftOut[0]));
  saveOutput(path, reportPage(language, result, request.locale));
  return path;
}
