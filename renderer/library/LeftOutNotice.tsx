import { useTranslation } from 'react-i18next';
import type { LeftOut } from '../../core/guardianship/gate.ts';

export function LeftOutNotice({ leftOut = [], model }: { leftOut?: LeftOut[]; model?: boolean }) {
  const { t } = useTranslation();
  if (!leftOut.length) return null;
  return (
    <div className="notice stacked" role="status">
      <strong>{t(model ? 'leftOut.model' : 'leftOut.title', { number: leftOut.length })}</strong>
      {leftOut.map(({ title, why, speakers }, i) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: titles can repeat, and the list is never reordered
        <p key={i}>
          <bdi>{title}</bdi>
          <small>
            {t(`leftOut.${why}`, { names: speakers.map((name) => name || t('editor.noSpeaker')).join(', ') })}
          </small>
        </p>
      ))}
    </div>
  );
}
