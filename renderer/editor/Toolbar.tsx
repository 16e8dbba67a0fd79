import { CircleHelp, EyeOff, Pause, Play, Plus, Redo2, Repeat, Snail, Undo2 } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { usePreferences } from '../backend/queries.ts';
import { Button } from '../parts/Button.tsx';
import { usePlayer } from '../parts/player.ts';
import { SpellingChoice } from '../spelling/SpellingChoice.tsx';
import { useDocument, useEditor } from './document.ts';
import { CommandButton } from './shortcuts.tsx';

export function Toolbar() {
  const { t } = useTranslation();
  const { clip, playing, loop, slow } = usePlayer();
  const { hideDrafts, spelling, respelled } = useEditor();
  const [{ alsoIn }, change] = usePreferences();
  const can = useDocument((state) => state.can);
  const hasDrafts = useDocument(({ segments }) => segments.some(({ draft }) => draft));
  return (
    <div className="toolbar">
      <CommandButton command="playOn" small tone="primary" icon={playing && clip?.key === 'all' ? Pause : Play} />
      <CommandButton command="loop" small icon={Repeat} aria-pressed={loop} />
      <CommandButton command="slow" small icon={Snail} aria-pressed={slow} />
      <span className="gap" />
      <SpellingChoice
        unlabelled
        label={t('editor.alsoIn')}
        none={t('editor.alsoIn')}
        from={spelling}
        value={(respelled && alsoIn) ?? undefined}
        onChange={(name) => change({ alsoIn: name ?? null })}
      />
      {hasDrafts && !hideDrafts && <CommandButton command="nextDoubt" small icon={CircleHelp} />}
      {(hasDrafts || hideDrafts) && (
        <Button
          small
          icon={EyeOff}
          label={t('editor.hideDrafts')}
          aria-pressed={hideDrafts}
          onClick={() => change({ hideDrafts: !hideDrafts })}
        />
      )}
      <CommandButton command="add" bare icon={Plus} />
      <CommandButton command="undo" bare icon={Undo2} disabled={!can.undo} />
      <CommandButton command="redo" bare icon={Redo2} disabled={!can.redo} />
    </div>
  );
}
