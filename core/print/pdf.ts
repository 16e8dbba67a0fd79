import { buffer } from 'node:stream/consumers';
import PdfDocument from 'pdfkit';
import { fitted } from '../lessons/picture-file.ts';
import { Problem } from '../problem.ts';
import { type Block, fontBytes, margin, paperSizes, type Sheet, sizes, softInk } from './sheet.ts';

export async function writePdf({ title, paper, blocks }: Sheet): Promise<Uint8Array> {
  const [width, height] = paperSizes[paper];
  const pdf = new PdfDocument({ size: [width, height], margin, info: { Title: title, Creator: 'Voicekeep' } }).font(
    fontBytes(),
  );
  // PDFKit has no public way to ask whether a font has a letter, and would draw an empty box.
  const { font } = (pdf as unknown as { _font: { font: { hasGlyphForCodePoint(code: number): boolean } } })._font;
  const inner = width - 2 * margin;
  const tall = (text: string, size: number, room = inner) => pdf.fontSize(size).heightOfString(text, { width: room });
  const keep = (points: number) => pdf.y + points > height - margin && points < height - 2 * margin && pdf.addPage();
  function write(given: string, size: number, colour = 'black', x = margin, room = inner): void {
    const text = given
      .normalize()
      .replace(/[^\S\n]/gu, ' ')
      .replace(/[^\P{C}\n]/gu, '');
    const missing = [...text].find((letter) => letter !== '\n' && !font.hasGlyphForCodePoint(letter.codePointAt(0)!));
    if (missing)
      throw new Problem(
        `${title}: the PDF's font has no "${missing}". Save it as DOCX, which can use this computer's fonts`,
      );
    pdf.fontSize(size).fillColor(colour).text(text, x, pdf.y, { width: room });
  }
  function draw(block: Block): void {
    if (block.kind === 'heading') {
      if (block.newPage) pdf.addPage();
      else if (!keep(150)) pdf.y += 18;
      write(block.text, sizes.heading);
    } else if (block.kind === 'note') {
      write(block.text, sizes.note, softInk);
      pdf.y += 4;
    } else if (block.kind === 'picture') {
      const size = fitted(block.bytes, inner, 285);
      keep(size.height + 80);
      const top = pdf.y + 10;
      pdf.image(Buffer.from(block.bytes), (width - size.width) / 2, top, size).y = top + size.height;
    } else if (block.kind === 'pair') {
      const room = inner / 2 - 12;
      const needed = Math.max(tall(block.left, sizes.pair, room), tall(block.right, sizes.pair, room)) + 8;
      keep(needed);
      const top = pdf.y;
      write(block.left, sizes.pair, 'black', margin, room);
      pdf.y = top;
      write(block.right, sizes.pair, 'black', width / 2 + 12, room);
      pdf.y = top + needed;
    } else {
      const { label, under = [], ruled } = block;
      const text = label ? `${label}  ${block.text}` : block.text;
      keep(under.reduce((sum, own) => sum + tall(own, sizes.under), tall(text, sizes.line) + (ruled ? 36 : 8)));
      pdf.y += 8;
      write(text, sizes.line);
      for (const own of under) write(own, sizes.under, softInk);
      if (!ruled) return;
      pdf.y += block.text ? 24 : 14;
      pdf
        .moveTo(margin + 20, pdf.y)
        .lineTo(width - margin, pdf.y)
        .lineWidth(0.5)
        .stroke(softInk);
    }
  }
  write(title, sizes.title);
  blocks.forEach(draw);
  pdf.end();
  return buffer(pdf);
}
