import { Fragment } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import type { Hit } from '../../core/search/search.ts';
import type { Range } from '../../core/text/matching.ts';
import { clock } from '../language/format.ts';
import { ClipButton, Notices } from '../parts/ClipButton.tsx';

function Marked({ text, ranges, replacement }: { text: string; ranges: Range[]; replacement?: string }) {
  return (
    <>
      {ranges.map(([from, to], i) => (
        <Fragment key={from}>
          {text.slice(ranges[i - 1]?.[1] ?? 0, from)}
          {replacement === undefined ? <mark>{text.slice(from, to)}</mark> : <del>{text.slice(from, to)}</del>}
          {replacement && <ins>{replacement}</ins>}
        </Fragment>
      ))}
      {text.slice(ranges.at(-1)?.[1] ?? 0)}
    </>
  );
}

/** With `replacement`, it shows the change that would be made. */
export function HitRow({
  hit: { recordingId: id, title, segment, ranges },
  replacement,
}: {
  hit: Hit;
  replacement?: string;
}) {
  const { t } = useTranslation();
  const where = [title, clock(segment.start), segment.speaker, segment.draft && t('stage.draft')];
  return (
    <div className="hit">
      <ClipButton recordingId={id} start={segment.start} end={segment.end} />
      <div>
        <Notices recordings={[id]} />
        {[segment, ...segment.translations].map(({ text }, i) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: translations have only their place
          <p key={i} className={i ? 'translation' : 'written'} dir="auto">
            <Marked text={text} ranges={ranges[i]!} replacement={replacement} />
          </p>
        ))}
        <Link href={`/recordings/${id}/${segment.id}`}>{where.filter(Boolean).join(' · ')}</Link>
      </div>
    </div>
  );
}
