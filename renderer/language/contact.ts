import { languageName } from './format.ts';

/** The languages that communities most often speak beside their own. */
const tags =
  `af am ar bi bn da de el en es fa fi fil fr ha he hi id it ja km ko lo mn ms my nb ne nl pis pl pt ro rop ru
  sv sw ta te th tpi tr uk ur vi yo zh`.split(/\s+/);

export const contactOptions = () =>
  tags.map((tag) => [tag, languageName(tag)] as const).sort((a, b) => a[1].localeCompare(b[1]));
