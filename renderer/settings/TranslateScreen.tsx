import { Check as Done } from 'lucide-react';
import { useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { fold } from '../../core/text/matching.ts';
import { api, ask } from '../backend/client.ts';
import { useAction, usePreferences, useProject } from '../backend/queries.ts';
import { bundled, type Key, languageOf } from '../language/i18n.ts';
import { Check, TextField } from '../parts/fields.tsx';
import { LongList } from '../parts/LongList.tsx';
import { Palette } from '../parts/Palette.tsx';
import { Empty, Screen } from '../parts/Screen.tsx';

const placeholders = (text: string): string[] => text.match(/\{\{\w+\}\}/g) ?? [];

/** Where a community puts the interface into its own language. The words are kept in its project. */
export function TranslateScreen() {
  const { t } = useTranslation();
  const project = useProject();
  const source = bundled[languageOf({ preferences: usePreferences()[0] })];
  const [own, setOwn] = useState(project.interface);
  const [filter, setFilter] = useState('');
  const save = useAction((next: typeof own) => ask(api.project.$patch({ json: { interface: next } })));
  const timer = useRef<number>(undefined);
  const change = (next: typeof own) => {
    setOwn(next);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => save.mutate(next), 400);
  };
  const phrases = useMemo(
    () =>
      (Object.keys(source) as Key[])
        .map((id) => ({ id, text: source[id] }))
        .filter(({ text }) => fold(text).includes(fold(filter))),
    [source, filter],
  );
  const number = Object.values(own.words).filter((text) => text.trim()).length;
  return (
    <Screen title={t('translate.title', { language: project.language })} className="fills">
      <p className="lead">{t('translate.text')}</p>
      <div className="filters">
        <TextField unlabelled label={t('translate.filter')} value={filter} onChange={setFilter} />
        <Check
          label={t('translate.rightToLeft')}
          value={own.rightToLeft}
          onChange={(rightToLeft) => change({ ...own, rightToLeft })}
        />
      </div>
      <Palette />
      {phrases.length ? (
        <LongList items={phrases} label={t('translate.filter')} rowHeight={66}>
          {({ id, text }) => {
            const value = own.words[id] ?? '';
            const missing = value.trim() ? placeholders(text).filter((name) => !value.includes(name)) : [];
            return (
              <div className="phrase">
                <TextField
                  label={text}
                  hint={missing.length ? t('translate.keep', { names: missing.join(' ') }) : undefined}
                  value={value}
                  maxLength={2000}
                  onChange={(typed) => change({ ...own, words: { ...own.words, [id]: typed } })}
                />
              </div>
            );
          }}
        </LongList>
      ) : (
        <Empty icon={Done} title={t('search.none')} text={t('search.noneText')} />
      )}
      <small role="status">{t('translate.count', { number, total: Object.keys(source).length })}</small>
    </Screen>
  );
}
