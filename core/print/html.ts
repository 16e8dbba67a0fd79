/** A sheet as the app previews it. */
import { html } from 'hono/html';
import { dataUrl } from '../lessons/picture-file.ts';
import { type Block, type Sheet, sizes, softInk } from './sheet.ts';

function blockHtml(block: Block) {
  if (block.kind === 'heading') return html`${block.newPage && html`<hr>`}<h2>${block.text}</h2>`;
  if (block.kind === 'note') return html`<p class="note" dir="auto">${block.text}</p>`;
  if (block.kind === 'picture') return html`<img alt="" src="${dataUrl(block.bytes)}">`;
  if (block.kind === 'pair') return html`<p class="pair"><span>${block.left}</span><span>${block.right}</span></p>`;
  const { label, text, under = [], ruled } = block;
  return html`<div class="${ruled ? 'line ruled' : 'line'}" dir="auto">${label} ${text}${under.map((own) => html`<div dir="auto">${own}</div>`)}</div>`;
}

export const sheetStyle = `body{background:#fff;color:#000}h1{font-size:${sizes.title}pt}h2{font-size:${sizes.heading}pt}.note{font-size:${sizes.note}pt;color:${softInk}}
.line{font-size:${sizes.line}pt;margin-top:8pt}.line div{font-size:${sizes.under}pt;color:${softInk}}.ruled{padding-bottom:18pt;border-bottom:1px solid}
.pair{display:grid;grid-template-columns:1fr 1fr;gap:2em;font-size:${sizes.pair}pt}hr{margin:3em 0;border:0;border-top:2px dashed #bbb}`;

export const sheetHtml = ({ title, blocks }: Sheet) => html`<h1 dir="auto">${title}</h1>${blocks.map(blockHtml)}`;
