import { Download } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import type { Locale } from '../../core/text/phrases.ts';
import { api, ask, Refused } from '../backend/client.ts';
import { useAppState, useProjectQuery } from '../backend/queries.ts';
import { ConsentDialog } from '../guardianship/ConsentDialog.tsx';
import { languageOf } from '../language/i18n.ts';
import { LeftOutNotice } from '../library/LeftOutNotice.tsx';
import { Button } from '../parts/Button.tsx';
import { useFolderChooser } from '../parts/FolderChooser.tsx';
import { TextField } from '../parts/fields.tsx';
import { Trouble } from '../parts/Trouble.tsx';

interface Props {
  circle?: string;
  only?: string[];
  ready?: boolean;
  onSave(where: { circle?: string; to: string; folder: string; locale: Locale }): void;
}

/** Asks the gate first, and shows what it would leave out. */
export function SaveForLearners({ circle, only, ready = true, onSave }: Props) {
  const { t } = useTranslation();
  const locale = languageOf(useAppState().data!);
  const [typed, setTyped] = useState('');
  const to = typed.trim() || t('lesson.learners');
  const json = { circle, only, purpose: 'teaching', to: t('lesson.learners') } as const;
  const { data, error } = useProjectQuery(['review', JSON.stringify(json)], () =>
    ask(api.export.review.$post({ json })),
  );
  const lacking = data?.leftOut.flatMap(({ speakers }) => speakers) ?? [];
  const [asking, setAsking] = useState<string>();
  const [choose, chooser] = useFolderChooser(t('export.where'), (folder) => onSave({ circle, to, folder, locale }));
  if (error instanceof Refused && error.reason === 'keepersOnly')
    return <p className="notice">{t('lesson.needsKeeper')}</p>;
  return (
    <>
      <Trouble error={error} />
      <LeftOutNotice leftOut={data?.leftOut} alone={!!only}>
        {only && lacking.every(Boolean) ? (
          <div className="actions">
            {lacking.map((name) => (
              <Button key={name} small label={`${t('consent.enter')}: ${name}`} onClick={() => setAsking(name)} />
            ))}
          </div>
        ) : (
          lacking.length > 0 && <Link href="/guardianship/consent">{t('lesson.consent')}</Link>
        )}
      </LeftOutNotice>
      {asking && <ConsentDialog speaker={asking} onClose={() => setAsking(undefined)} />}
      <TextField
        label={t('permission.recipient')}
        placeholder={t('lesson.learners')}
        maxLength={500}
        value={typed}
        onChange={setTyped}
      />
      <Button
        tone="primary"
        icon={Download}
        label={t('export.where')}
        disabled={!ready || !data?.allowed}
        onClick={choose}
      />
      <small>{t('export.terms')}</small>
      {chooser}
    </>
  );
}
