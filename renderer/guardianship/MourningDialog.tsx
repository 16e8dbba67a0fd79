import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, ask } from '../backend/client.ts';
import { useProjectQuery, useSpeakers } from '../backend/queries.ts';
import { FormDialog } from '../parts/FormDialog.tsx';
import { Check, Choice, TextArea, TextField } from '../parts/fields.tsx';
import { Copies } from './Copies.tsx';
import { PlaceChoice, useCircles } from './places.tsx';

/** A notice or a hold, for a speaker who has died. */
export function MourningDialog({ speaker, onClose }: { speaker: string; onClose(): void }) {
  const { t } = useTranslation();
  const circles = useCircles('keeper');
  const notice = useSpeakers().data?.find(({ name }) => name === speaker)?.notice;
  const [kind, setKind] = useState<'notice' | 'hold'>('notice');
  const [text, setText] = useState(notice ?? t('hold.usualNotice'));
  const [hold, setHold] = useState({ circle: circles[0]?.id ?? '', until: '', mentions: true });
  const touched = useProjectQuery(['hold', speaker], () => ask(api.holds.preview.$get({ query: { speaker } }))).data;
  const run = async () => {
    if (kind === 'hold') return ask(api.holds.$post({ json: { ...hold, speaker, until: hold.until || null } }));
    await ask(api.notices.$put({ json: { speaker, text } }));
  };
  return (
    <FormDialog
      title={`${t('hold.title')}: ${speaker}`}
      submit={kind === 'hold' ? t('hold.place') : undefined}
      ready={kind === 'notice' || !!hold.circle}
      run={run}
      after={(copies) => copies && <Copies copies={copies} />}
      onClose={onClose}
    >
      <Choice
        label={t('hold.which')}
        value={kind}
        onChange={setKind}
        options={(['notice', 'hold'] as const).map((own) => [own, t(`hold.${own}`)])}
      />
      <p>{t(`hold.${kind}Text`)}</p>
      {kind === 'notice' && <TextArea label={t('hold.notice')} maxLength={2000} value={text} onChange={setText} />}
      {kind === 'hold' && !circles.length && <p className="notice">{t('hold.needsCircle')}</p>}
      {kind === 'hold' && touched && circles.length > 0 && (
        <>
          <p>{t('hold.voice', { number: touched.voice })}</p>
          {touched.mentions > 0 && (
            <Check
              label={t('hold.mentions', { number: touched.mentions })}
              value={hold.mentions}
              onChange={(mentions) => setHold({ ...hold, mentions })}
            />
          )}
          <PlaceChoice
            withoutOpen
            label={t('hold.where')}
            needed="keeper"
            value={hold.circle}
            onChange={(circle) => setHold({ ...hold, circle })}
          />
          <TextField
            type="date"
            label={t('hold.until')}
            value={hold.until}
            onChange={(until) => setHold({ ...hold, until })}
          />
        </>
      )}
    </FormDialog>
  );
}
