import {
  Document,
  ImageRun,
  Packer,
  Paragraph,
  Table,
  TableBorders,
  TableCell,
  TableRow,
  TextRun,
  WidthType,
} from 'docx';
import { xmlSafe } from '../formats/xml.ts';
import { fitted, pictureKind } from '../lessons/picture-file.ts';
import { type Block, fontBytes, fontName, margin, paperSizes, type Sheet, sizes, softInk } from './sheet.ts';

const twips = (points: number) => Math.round(20 * points);
const run = (text: string, size: number, color?: string) =>
  new TextRun({ text: xmlSafe(text), size: 2 * size, color: color?.slice(1) });

export async function writeDocx({ title, paper, blocks }: Sheet): Promise<Uint8Array> {
  const [width, height] = paperSizes[paper];
  const inner = width - 2 * margin;
  function parts(block: Block): (Paragraph | Table)[] {
    if (block.kind === 'heading')
      return [
        new Paragraph({
          heading: 'Heading1',
          text: xmlSafe(block.text),
          pageBreakBefore: block.newPage,
          keepNext: true,
        }),
      ];
    if (block.kind === 'note')
      return [new Paragraph({ children: [run(block.text, sizes.note, softInk)], spacing: { after: 100 } })];
    if (block.kind === 'picture') {
      const transformation = fitted(block.bytes, (inner * 4) / 3, 380);
      const image = new ImageRun({ type: pictureKind(block.bytes), data: block.bytes, transformation });
      return [new Paragraph({ children: [image], alignment: 'center', keepNext: true, spacing: { before: 200 } })];
    }
    if (block.kind === 'pair') {
      const cells = [block.left, block.right].map(
        (text) =>
          new TableCell({ children: [new Paragraph({ children: [run(text, sizes.pair)], spacing: { after: 160 } })] }),
      );
      const columnWidths = cells.map(() => twips(inner / 2));
      return [
        new Table({
          rows: [new TableRow({ children: cells, cantSplit: true })],
          columnWidths,
          width: { size: twips(inner), type: WidthType.DXA },
          borders: TableBorders.NONE,
        }),
      ];
    }
    const { label, text, under = [], ruled } = block;
    const children = [...(label ? [run(`${label}  `, sizes.note, softInk)] : []), run(text, sizes.line)];
    return [
      new Paragraph({ children, spacing: { before: 180 }, keepNext: under.length > 0 || ruled }),
      ...under.map((own) => new Paragraph({ children: [run(own, sizes.under, softInk)] })),
      ...(ruled
        ? [
            new Paragraph({
              spacing: { before: 240 },
              border: { bottom: { style: 'single', size: 4, color: softInk.slice(1) } },
            }),
          ]
        : []),
    ];
  }
  const style = (size: number) => ({
    run: { font: fontName, size: 2 * size, color: '000000' },
    paragraph: { spacing: { before: 240, after: 160 } },
  });
  const edges = { top: twips(margin), bottom: twips(margin), left: twips(margin), right: twips(margin) };
  const document = new Document({
    title: xmlSafe(title),
    creator: 'Voicekeep',
    lastModifiedBy: 'Voicekeep',
    fonts: [{ name: fontName, data: fontBytes() }],
    styles: {
      default: {
        document: { run: { font: fontName, noProof: true } },
        title: style(sizes.title),
        heading1: style(sizes.heading),
      },
    },
    sections: [
      {
        properties: { page: { size: { width: twips(width), height: twips(height) }, margin: edges } },
        children: [new Paragraph({ heading: 'Title', text: xmlSafe(title) }), ...blocks.flatMap(parts)],
      },
    ],
  });
  return Packer.toBuffer(document);
}
