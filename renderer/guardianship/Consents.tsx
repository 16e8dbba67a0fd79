import { Check, Files, Minus } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { uses } from '../../core/guardianship/uses.ts';
import { useSpeakers } from '../backend/queries.ts';
import { Button } from '../parts/Button.tsx';
import { ConsentDialog, useConsent } from './ConsentDialog.tsx';
import { MourningDialog } from './MourningDialog.tsx';

export function Consents() {
  const { t } = useTranslation();
  const speakers = useSpeakers().data ?? [];
  const [open, setOpen] = useState<{ speaker?: string; mourning?: boolean }>();
  const close = () => setOpen(undefined);
  return (
    <>
      <p className="lead">{t('consent.text')}</p>
      <div className="actions">
        <Button icon={Files} label={t('consent.many')} onClick={() => setOpen({})} />
      </div>
      {speakers.length > 0 && (
        <ul className="card rows">
          {speakers.map(({ name, notice }) => (
            <li key={name}>
              <div className="grows">
                <bdi className="name">{name}</bdi>
                <Standing speaker={name} />
                {notice && <small dir="auto">{notice}</small>}
              </div>
              <Button
                small
                label={t('consent.enter')}
                aria-label={`${t('consent.enter')}: ${name}`}
                onClick={() => setOpen({ speaker: name })}
              />
              <Button
                small
                tone="quiet"
                label={t('hold.title')}
                aria-label={`${t('hold.title')}: ${name}`}
                onClick={() => setOpen({ speaker: name, mourning: true })}
              />
            </li>
          ))}
        </ul>
      )}
      {open && !open.mourning && <ConsentDialog speaker={open.speaker} onClose={close} />}
      {open?.mourning && <MourningDialog speaker={open.speaker!} onClose={close} />}
    </>
  );
}

function Standing({ speaker }: { speaker: string }) {
  const { t } = useTranslation();
  const consent = useConsent(speaker);
  return (
    <div className="actions">
      {consent &&
        uses.map((use) => (
          <span key={use} className="chip" data-stage={consent.now[use] ? 'reviewed' : 'empty'}>
            {consent.now[use] ? <Check aria-label={t('consent.yes')} /> : <Minus aria-label={t('consent.no')} />}
            {t(`use.${use}`)}
          </span>
        ))}
      {consent?.decisions.some(({ recordingId }) => recordingId) && <small>{t('consent.exceptions')}</small>}
    </div>
  );
}
