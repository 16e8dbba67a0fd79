/** The page that goes with every copy: whose it is, on what terms, and who is to be credited. */
import { existsSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { html } from 'hono/html';
import { writeWholeFile } from '../../native-models/whole-file.ts';
import { primaryLanguage } from '../formats/language.ts';
import type { Project } from '../project/project.ts';
import { phrases } from '../text/phrases.ts';
import { type Credit, inheritedTerms, usualClauses } from './brief-terms.ts';
import { attachments, permissionsOf, readTerms } from './terms.ts';
import type { Purpose } from './uses.ts';

/** Never over an earlier one that says something else, since that belongs to other copies in the folder. */
function saveBeside(folder: string, stem: string, extension: string, content: Buffer): string {
  for (let n = 1; ; n++) {
    const name = `${stem}${n > 1 ? `-${n}` : ''}${extension}`;
    if (!existsSync(join(folder, name))) writeWholeFile(join(folder, name), [content]);
    if (readFileSync(join(folder, name)).equals(content)) return name;
  }
}

/** In English, and in French or Spanish where that is a contact language. */
export function writeTerms(
  project: Project,
  folder: string,
  about: { purpose: Purpose; to: string },
  credits: Credit[],
) {
  const { open, settings } = project;
  const { guardians, text } = readTerms(open);
  const licences = attachments(open, 'licence').map(({ name, content }) =>
    saveBeside(folder, 'LICENCE', extname(name).toLowerCase(), content!),
  );
  const notices = [...new Set(credits.flatMap((credit) => credit.notices))];
  const isWanted = ([tag]: [string, unknown]) => tag === 'en' || settings.contact.map(primaryLanguage).includes(tag);
  const sections = Object.entries(phrases)
    .filter(isWanted)
    .map(([tag, words]) => {
      const own = text ? [text] : licences.length ? [] : usualClauses.map((key) => words[key]);
      return html`<section lang="${tag}">
<h1>${settings.language}: ${words['terms.title']}</h1>
${notices.map((notice) => html`<p dir="auto"><strong>${notice}</strong></p>`)}
<h2>${words['terms.guardians']}</h2><p dir="auto">${guardians || words['terms.community']}</p>
<h2>${words['terms.terms']}</h2>${own.map((clause) => html`<p dir="auto">${clause}</p>`)}
${licences.map((name) => html`<p>${words['terms.licence']}: <a href="${name}">${name}</a></p>`)}
${inheritedTerms(project).map(({ language, terms }) => html`<h2>${words['terms.inherited']}: ${language}</h2>${terms.map((line) => html`<p dir="auto">${line}</p>`)}`)}
<h2>${words['export.purpose']}</h2><p>${words[`purpose.${about.purpose}`]}${about.to && `: ${about.to}`}</p>
${permissionsOf(open, about.to).map(
  ({ purpose, until, commercial }) =>
    html`<p><bdi>${purpose}</bdi> · ${words[commercial ? 'permission.commercial' : 'permission.notCommercial']}${until && ` · ${words['permission.until']} ${until}`}</p>`,
)}
<h2>${words['terms.credits']}</h2>
<table><tr><th>${words['details.title']}</th><th>${words['nav.people']}</th><th>${words['terms.workers']}</th></tr>
${credits.map(({ title, speakers, workers }) => html`<tr><td>${title}</td><td>${speakers.join(', ')}</td><td>${workers.join(', ')}</td></tr>`)}
</table></section>`;
    });
  const labels = attachments(open, 'label').map(
    ({ name, text: meaning, type, content }) =>
      html`<h2>${content && html`<img alt="" src="data:${type};base64,${content.toString('base64')}">`} ${name}</h2><p dir="auto">${meaning}</p>`,
  );
  const page = html`<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${settings.language}</title>
<style>body{font:1.1rem/1.5 sans-serif;max-width:45rem;margin:2rem auto;padding:0 1rem}p{white-space:pre-line}img{height:4rem;vertical-align:middle}td,th{text-align:start;padding:.2rem 1.5rem .2rem 0}section{margin-bottom:3rem}</style>
${sections}${labels}
`;
  return join(folder, saveBeside(folder, 'TERMS', '.html', Buffer.from(page.toString())));
}
