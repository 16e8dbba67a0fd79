import type { ByteSource } from '../byte-source.ts';

const pieceBytes = 256 << 10;

/** Answers with a file, or the part that `range` asks for: audio does not seek without that. It disposes `source`. */
export function sendRange(source: ByteSource, range: string | undefined, type: string): Response {
  const { size } = source;
  const [asked, first = '', last = ''] = /^bytes=(?!-$)(\d*)-(\d*)$/.exec(range ?? '') ?? [];
  let from = !first && last ? Math.max(0, size - Number(last)) : Number(first);
  const to = first && last ? Math.min(size, Number(last) + 1) : size;
  if (asked && from >= to) {
    source[Symbol.dispose]();
    return new Response(null, { status: 416, headers: { 'Content-Range': `bytes */${size}` } });
  }
  const headers = {
    'Content-Type': type,
    'Content-Length': String(to - from),
    'Accept-Ranges': 'bytes',
    ...(asked && { 'Content-Range': `bytes ${from}-${to - 1}/${size}` }),
  };
  const body = new ReadableStream<Uint8Array>({
    pull(controller) {
      const piece = source.read(from, Math.min(pieceBytes, to - from));
      from += piece.length;
      controller.enqueue(piece);
      if (from < to && piece.length) return;
      source[Symbol.dispose]();
      controller.close();
    },
    cancel() {
      if (from < to) source[Symbol.dispose]();
    },
  });
  return new Response(body, { status: asked ? 206 : 200, headers });
}
