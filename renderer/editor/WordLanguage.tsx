import { useTranslation } from 'react-i18next';
import { mixed } from '../../native-models/languages/lexicon.ts';
import { useProject } from '../backend/queries.ts';
import { languageName } from '../language/format.ts';
import { Select } from '../parts/fields.tsx';
import { shownText } from './commands.ts';
import { useDocument, useEditor } from './document.ts';
import { languageAt, tagWords, wordLanguages, wordsIn } from './word-languages.ts';

/** Shows and sets the language of the word at the caret, or of the selected words. */
export function WordLanguage() {
  const { t } = useTranslation();
  const editor = useEditor();
  const project = useProject();
  const { caret } = useDocument((state) => state);
  const segment = editor.document.selected;
  const known = wordLanguages(editor);
  const words = segment && known.length && shownText(editor, segment) ? wordsIn(segment, caret) : [];
  if (!segment || !words.length) return null;
  const language = languageAt(editor, segment, words[0]);
  const nameOf = (tag: string) =>
    tag === project.tag ? project.language : tag === mixed ? t('editor.mixed') : languageName(tag);
  return (
    <div className="word-language">
      <small aria-hidden>{t('editor.word')}</small>
      <bdi aria-hidden>{segment.text.slice(words[0]!.from, words.at(-1)!.to)}</bdi>
      <Select
        unlabelled
        label={t('editor.wordLanguage')}
        value={language}
        onChange={(tag) => {
          tagWords(editor, segment, words, tag);
          editor.document.select(segment.id, { range: caret });
        }}
        options={[...new Set([...known, language])].map((tag) => [tag, nameOf(tag)] as const)}
      />
    </div>
  );
}
