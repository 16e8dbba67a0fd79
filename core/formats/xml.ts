import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { getEncoding } from 'encoding-sniffer';
import { Problem } from '../problem.ts';

export { XmlElement };

/** The parser reads no DTD, so entities are neither expanded nor fetched. */
export function readXml(name: string, bytes: Uint8Array): XmlElement {
  if (bytes.length === 0) throw new Problem(`${name}: the file is empty`);
  try {
    const text = new TextDecoder(getEncoding(bytes, { defaultEncoding: 'utf-8' }), { fatal: true }).decode(bytes);
    // The parser would do this too, but in a time that grows as the square of their number.
    return parseXml(text.replace(/\r\n?/g, '\n')).root!;
  } catch (error) {
    throw new Problem(`${name}: ${cause(error as NodeJS.ErrnoException)}`);
  }
}

function cause(error: NodeJS.ErrnoException): string {
  if (error instanceof XmlError)
    return `the XML is broken or cut short: ${error.message.split('\n')[0]!.slice(0, 200)}`;
  if (error.code?.startsWith('ERR_ENCODING')) return 'this is not text in the encoding it declares. Save it as UTF-8';
  if (error instanceof RangeError) return 'the XML is nested too deeply';
  throw error;
}

export function children(parent: XmlElement | undefined, name?: string): XmlElement[] {
  return (parent?.children ?? []).filter(
    (node): node is XmlElement => node instanceof XmlElement && (name === undefined || node.name === name),
  );
}

/** XML cannot hold most control characters or half a surrogate pair, even escaped. */
export function xmlSafe(text: string): string {
  return text.toWellFormed().replace(/[^\t\n\r\x20-\ufffd\u{10000}-\u{10ffff}]/gu, ' ');
}

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function escapeXml(text: string): string {
  return xmlSafe(text).replace(/[&<>"\t\n\r]/g, (character) => entities[character] ?? `&#${character.charCodeAt(0)};`);
}

/** One line, or an element around others. Those may be made as they are written, which spares memory in a long file. */
export type Xml = string | { open: string; content: Iterable<Xml>; close: string };

/** A parsed element, written again. Text beside other elements is dropped. */
export function rewritten(node: XmlElement): Xml[] {
  const inner = children(node);
  return element(node.name, node.attributes, inner.length || !node.text.trim() ? inner.flatMap(rewritten) : node.text);
}

export function xmlFile(root: Xml[]): string {
  const [pages, lines] = [[] as string[], ['<?xml version="1.0" encoding="UTF-8"?>\n']];
  function write(xml: Xml, indent: string): void {
    if (typeof xml === 'string') {
      if (lines.push(indent, xml, '\n') > 3000) pages.push(lines.splice(0).join(''));
      return;
    }
    write(xml.open, indent);
    for (const inner of xml.content) write(inner, `${indent}  `);
    write(xml.close, indent);
  }
  for (const xml of root) write(xml, '');
  return pages.concat(lines).join('');
}

/** An element that holds text, or other elements. Null attributes are left out. */
export function element(
  name: string,
  attributes: Record<string, string | number | null | undefined>,
  content: string | Iterable<Xml> = [],
): Xml[] {
  const written = Object.entries(attributes).map(([key, value]) =>
    value == null ? '' : ` ${key}="${escapeXml(String(value))}"`,
  );
  const tag = name + written.join('');
  if (typeof content === 'string') return [`<${tag}>${escapeXml(content)}</${name}>`];
  return [Array.isArray(content) && !content.length ? `<${tag}/>` : { open: `<${tag}>`, content, close: `</${name}>` }];
}
