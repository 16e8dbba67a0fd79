import { Flag } from 'lucide-react';
import { memo } from 'react';
import { useTranslation } from 'react-i18next';
import { isCommunityLanguage } from '../../core/project/community-language.ts';
import { stageOf } from '../../core/text/stage.ts';
import { useProject } from '../backend/queries.ts';
import { clock, languageName } from '../language/format.ts';
import { PlayButton } from '../parts/PlayButton.tsx';
import { toggle } from '../parts/player.ts';
import { clipOf, shownText } from './commands.ts';
import { type Segment, useEditor } from './document.ts';
import { SegmentNotes, SegmentTools } from './SegmentTools.tsx';
import { WordsField } from './WordsField.tsx';

export const SegmentRow = memo(({ segment, selected }: { segment: Segment; selected: boolean }) => {
  const { t } = useTranslation();
  const editor = useEditor();
  const { id, start, speaker, voice, translations, comment, flagged } = segment;
  const stage = stageOf({ ...segment, text: shownText(editor, segment) });
  const other = isCommunityLanguage(segment.language, useProject().tag) ? undefined : segment.language!;
  const respelled = !other && editor.respelled?.(shownText(editor, segment));
  const notes = [...translations.map(({ text }) => text), comment].filter(Boolean);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only follows the focus of the controls inside
    <div
      className="segment"
      aria-current={selected || undefined}
      data-stage={stage}
      data-language={other}
      onFocus={() => selected || editor.document.select(id)}
    >
      <div className="when">
        <PlayButton clip={id} onClick={() => toggle(clipOf(editor, segment))} />
        <div>
          {clock(start)}
          <small>
            <bdi>{speaker ?? (voice && t('voices.number', { number: voice }))}</bdi>
          </small>
        </div>
      </div>
      <div className="said">
        <WordsField segment={segment} selected={selected} />
        {respelled && (
          <p className="translation written" dir="auto">
            {respelled}
          </p>
        )}
        {selected ? (
          <SegmentNotes segment={segment} />
        ) : (
          notes.length > 0 && (
            <p className="translation" dir="auto">
              {notes.join(' · ')}
            </p>
          )
        )}
      </div>
      <div className="standing">
        {other && <span className="chip language">{languageName(other)}</span>}
        {flagged && (
          <span className="chip flagged">
            <Flag aria-label={t('filter.flagged')} />
          </span>
        )}
        <span className="chip" data-stage={stage}>
          {t(`stage.${stage}`)}
        </span>
      </div>
      {selected && <SegmentTools id={id} speaker={speaker} language={segment.language} flagged={flagged} />}
    </div>
  );
});
