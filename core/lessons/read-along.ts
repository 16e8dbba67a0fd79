/** A story as one HTML file, with listening exercises. */
import { html } from 'hono/html';
import type { Lesson } from './lesson.ts';
import { page } from './page.ts';
import { dataUrl } from './picture-file.ts';
import type { Sound } from './sound.ts';
import type { StoryLine } from './story.ts';

export function readAlongPage(lesson: Lesson, sound: Sound<StoryLine>): string {
  const { lines, say } = lesson;
  const several = new Set(lines.map(({ speaker }) => speaker)).size > 1;
  const story = lines.map((line, i) => {
    const times = ({ start, end }: { start: number; end: number }) =>
      [start, end].map((time) => sound.timeOf(line, time).toFixed(2)).join(' ');
    const words = line
      .words()
      .map(
        (word) =>
          html`<span data-times="${times(word)}" ${word.isTimed && 'data-timed'} data-spoken="${word.spoken}">${word.text}</span> `,
      );
    return html`<div class="line" data-times="${times(line)}">${line.picture && html`<img alt="" src="${dataUrl(line.picture)}">`}
${several && line.speaker !== lines[i - 1]?.speaker && html`<small>${line.speaker}</small>`}
<button class="hear" aria-label="${say('common.play')} ${i + 1}">▶</button><p class="said" dir="auto" lang="${line.language}">${words}</p>
${line.translations.map(({ language, text }) => html`<p class="translation" dir="auto" lang="${language ?? ''}">${text}</p>`)}</div>\n`;
  });
  const toggle = (id: string, label: string, on = false) =>
    html`<button id="${id}" aria-pressed="${`${on}`}">${label}</button>`;
  const body = html`<nav>${toggle('play', say('common.play'))}${toggle('slow', say('page.slow'))}
${lines.some(({ translations }) => translations.length) && toggle('translate', say('import.translation'), true)}
${lines.length > 2 && toggle('practise', say('page.practise'))}</nav>
<main><div id="story">${story}</div>
<section id="exercise" hidden data-line="${say('page.whichLine')}" data-word="${say('page.whichWord')}" data-meaning="${say('page.whichMeaning')}" data-right="${say('page.right')}" data-wrong="${say('page.wrong')}">
<h2 id="question">${say('page.practise')}</h2><p class="said" id="gapped" dir="auto"></p><div id="answers"></div><p id="verdict" role="status"></p>
<button id="again">${say('page.again')}</button> <button id="next">${say('page.next')}</button></section></main>
<script type="application/octet-stream" id="sound">${sound.bytes.toString('base64')}</script>`;
  return page(lesson, body, 'read-along.js');
}
