import { useTranslation } from 'react-i18next';
import { duration, percent } from '../language/format.ts';
import type { Learning } from './Progress.tsx';

export const lettersRight = ({ cer }: { cer: number }) => Math.max(0, 1 - cer / 100);

const [left, right, top, bottom] = [52, 380, 26, 178];

/** The share of letters right against the minutes learned from. The list of versions gives the same in words. */
export function Chart({ models }: Pick<Learning, 'models'>) {
  const { t } = useTranslation();
  const points = models.flatMap((model) =>
    model.heldBack && !model.worse ? { ...model, share: lettersRight(model.heldBack) } : [],
  );
  points.sort((a, b) => a.learnedSeconds - b.learnedSeconds);
  const longest = Math.max(...points.map(({ learnedSeconds }) => learnedSeconds));
  const lowest = Math.min(0.6, Math.floor(5 * Math.min(...points.map(({ share }) => share))) / 5);
  const x = (seconds: number) => left + ((right - left) * seconds) / longest;
  const y = (share: number) => bottom - ((bottom - top) * (share - lowest)) / (1 - lowest);
  return (
    <svg className="chart" viewBox="0 0 420 226" role="img" aria-label={t('learning.chartText')}>
      {[lowest, (lowest + 1) / 2, 1].map((share) => (
        <g key={share}>
          <line x1={left} x2={right + 20} y1={y(share)} y2={y(share)} />
          <text x={left - 8} y={y(share) + 4} textAnchor="end">
            {percent(share)}
          </text>
        </g>
      ))}
      {[longest / 2, longest].map((seconds) => (
        <text key={seconds} x={x(seconds)} y={bottom + 20} textAnchor="middle">
          {duration(seconds)}
        </text>
      ))}
      <text x={(left + right) / 2} y={222} textAnchor="middle">
        {t('learning.axis')}
      </text>
      <polyline points={points.map((point) => `${x(point.learnedSeconds)},${y(point.share)}`).join(' ')} />
      {points.map(({ version, learnedSeconds, share, inUse }) => (
        <g key={version}>
          <circle cx={x(learnedSeconds)} cy={y(share)} r={inUse ? 7 : 4.5} />
          {inUse && (
            <text x={x(learnedSeconds)} y={y(share) - 12} textAnchor="middle" className="value">
              {percent(share)}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}
