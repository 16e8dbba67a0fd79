import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { LeftOut } from '../../core/guardianship/gate.ts';

interface Props {
  leftOut?: LeftOut[];
  model?: boolean;
  /** Only one recording was asked for. */
  alone?: boolean;
  children?: ReactNode;
}

export function LeftOutNotice({ leftOut = [], model, alone, children }: Props) {
  const { t } = useTranslation();
  if (!leftOut.length) return null;
  return (
    <div className="notice stacked" role="status">
      <strong>
        {t(model ? 'leftOut.model' : alone ? 'leftOut.one' : 'leftOut.title', { number: leftOut.length })}
      </strong>
      {leftOut.map(({ title, why, speakers }, i) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: titles can repeat, and the list is never reordered
        <p key={i}>
          {!alone && <bdi>{title}</bdi>}
          <small>
            {t(`leftOut.${why}`, { names: speakers.map((name) => name || t('editor.noSpeaker')).join(', ') })}
          </small>
        </p>
      ))}
      {children}
    </div>
  );
}
