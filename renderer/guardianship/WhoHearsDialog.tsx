import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useLocation } from 'wouter';
import type { Span } from '../../core/formats/spans.ts';
import type { Shelved } from '../../core/library/library.ts';
import { readTime } from '../../core/text/time.ts';
import { ask, recordingApi } from '../backend/client.ts';
import { useLearning, useProject } from '../backend/queries.ts';
import { flush } from '../editor/outbox.ts';
import { exactClock, monthName } from '../language/format.ts';
import { FormDialog } from '../parts/FormDialog.tsx';
import { Check, Select, TextField } from '../parts/fields.tsx';
import { Copies } from './Copies.tsx';
import { PlaceChoice, useCircles } from './places.tsx';

/** `selected` is offered as the passage to withhold. */
export function WhoHearsDialog({
  entry: given,
  selected,
  onClose,
}: {
  entry: Shelved;
  selected?: Span;
  onClose(): void;
}) {
  const { t } = useTranslation();
  const [location, navigate] = useLocation();
  const [entry] = useState(given);
  const now = entry.circle?.id ?? '';
  const [circle, setCircle] = useState(now);
  const [passage, setPassage] = useState<[string, string]>();
  const [protocol, setProtocol] = useState(entry.protocol);
  const { notBefore, season } = protocol;
  const keeps = entry.role === 'keeper';
  const hasCircles = useCircles('worker').length > 0;
  const { people } = useProject();
  const hasLearned = !!useLearning().data?.models.length;
  const isRestricting = !now && !!circle;
  const [start, end] = (isRestricting && passage?.map(readTime)) || [];

  async function run() {
    const param = { id: entry.id };
    await flush();
    if (protocol !== entry.protocol) await ask(recordingApi.protocol.$put({ param, json: protocol }));
    if (circle === now) return undefined;
    if (!circle) return void (await ask(recordingApi.release.$post({ param })));
    const json = { circle, passage: start === undefined || end === undefined ? undefined : { start, end } };
    return ask(recordingApi.restrict.$post({ param, json }));
  }
  const close = () => {
    if (protocol !== entry.protocol && location.startsWith('/recordings')) navigate('/library');
    onClose();
  };
  return (
    <FormDialog
      title={t('who.title')}
      submit={circle === now ? undefined : t(circle ? 'who.restrict' : 'who.release')}
      ready={!isRestricting || !passage || (start !== undefined && end !== undefined && end > start)}
      run={run}
      after={(copies) => copies && <Copies copies={copies} />}
      onClose={close}
    >
      <p className="lead">
        <bdi>{entry.title}</bdi>
      </p>
      {(!now || keeps) && <PlaceChoice label={t('who.may')} needed="worker" value={circle} onChange={setCircle} />}
      {!hasCircles && <Link href="/guardianship/circles">{t(people.length ? 'who.signIn' : 'who.noCircles')}</Link>}
      {now && !circle && <p className="notice">{t('who.releaseText')}</p>}
      {isRestricting && hasLearned && <small>{t('who.modelGoes')}</small>}
      {isRestricting && (
        <Check
          label={t('who.passage')}
          value={!!passage}
          onChange={(on) =>
            setPassage(on ? [exactClock(selected?.start ?? 0), exactClock(selected?.end ?? entry.duration)] : undefined)
          }
        />
      )}
      {isRestricting && passage && (
        <>
          <div className="pair">
            <TextField label={t('who.from')} value={passage[0]} onChange={(from) => setPassage([from, passage[1]])} />
            <TextField label={t('who.to')} value={passage[1]} onChange={(to) => setPassage([passage[0], to])} />
          </div>
          <small>{t('who.passageText')}</small>
        </>
      )}
      <fieldset className="stacked" disabled={!keeps}>
        <legend>{t('who.when')}</legend>
        {!keeps && <small>{t('trouble.keepersOnly')}</small>}
        <Check
          label={t('who.season')}
          value={!!season}
          onChange={(on) => setProtocol({ notBefore, season: on ? { from: '12-01', to: '02-29' } : null })}
        />
        {season && (
          <div className="pair">
            {(['from', 'to'] as const).map((edge) => (
              <DayOfYear
                key={edge}
                label={t(`who.${edge}`)}
                value={season[edge]}
                onChange={(value) => setProtocol({ notBefore, season: { ...season, [edge]: value } })}
              />
            ))}
          </div>
        )}
        <TextField
          type="date"
          label={t('who.notBefore')}
          value={notBefore ?? ''}
          onChange={(date) => setProtocol({ season, notBefore: date || null })}
        />
      </fieldset>
    </FormDialog>
  );
}

const upTo = (count: number) => Array.from({ length: count }, (_, i) => `${i + 1}`.padStart(2, '0'));
const daysIn = (month: string) => new Date(2000, Number(month), 0).getDate();

function DayOfYear({ label, value, onChange }: { label: string; value: string; onChange(value: string): void }) {
  const { t } = useTranslation();
  const [month = '', date = ''] = value.split('-');
  return (
    <fieldset className="actions">
      <legend>{label}</legend>
      <Select
        unlabelled
        label={t('who.day')}
        value={date}
        onChange={(own) => onChange(`${month}-${own}`)}
        options={upTo(daysIn(month)).map((own) => [own, `${Number(own)}`])}
      />
      <Select
        unlabelled
        label={t('who.month')}
        value={month}
        onChange={(own) => onChange(`${own}-${Number(date) > daysIn(own) ? daysIn(own) : date}`)}
        options={upTo(12).map((own) => [own, monthName(Number(own))])}
      />
    </fieldset>
  );
}
