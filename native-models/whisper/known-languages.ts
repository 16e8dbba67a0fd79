/** The languages of Whisper's tokenizer, for deciding what must be learned while Whisper itself is not at hand. */
const tags = new Set(
  `af am ar as az ba be bg bn bo br bs ca cs cy da de el en es et eu fa fi fil fo fr gl gu ha haw he hi hr ht hu hy id
   is it ja jv ka kk km kn ko la lb ln lo lt lv mg mi mk ml mn mr ms mt my ne nl nn no oc pa pl ps pt ro ru sa sd si sk
   sl sn so sq sr su sv sw ta te tg th tk tr tt uk ur uz vi yi yo zh`.split(/\s+/),
);

/** Where Whisper's name for a language is not its canonical BCP 47 tag. */
const aliases: Record<string, string> = { nb: 'no', cmn: 'zh' };

export function whisperName(tag: string): string {
  const { language } = new Intl.Locale(tag);
  return aliases[language] ?? language;
}

export const whisperKnows = (tag: string) => tags.has(whisperName(tag));
