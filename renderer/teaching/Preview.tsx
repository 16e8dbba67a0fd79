import type { InferResponseType } from 'hono/client';
import { ImageMinus, ImagePlus } from 'lucide-react';
import { useMemo, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { worksheetBlocks } from '../../core/lessons/worksheets.ts';
import { api, ask, type recordingApi, urlOf } from '../backend/client.ts';
import { useAction } from '../backend/queries.ts';
import { Button } from '../parts/Button.tsx';
import { ClipButton } from '../parts/ClipButton.tsx';
import { attached } from '../parts/FileButton.tsx';
import { LongList } from '../parts/LongList.tsx';

type Line = InferResponseType<typeof recordingApi.story.$get>[number];

const longestSide = 1000;

/** Small enough for a phone. Drawing it anew also turns it upright. */
async function shrunk(file: File) {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, longestSide / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  const pen = Object.assign(canvas.getContext('2d')!, { fillStyle: 'white' });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return attached(file.name, await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.8 }));
}

export function StoryPreview({ lines, isHeard }: { lines: Line[]; isHeard: boolean }) {
  const { t } = useTranslation();
  const [input, chosen] = [useRef<HTMLInputElement>(null), useRef('')];
  const set = useAction(async ({ id, file }: { id: string; file?: File }) =>
    ask(api.segments[':id'].picture.$put({ param: { id }, json: { file: file && (await shrunk(file)) } })),
  );
  function toggle({ id, picture }: Line): void {
    chosen.current = id;
    if (picture) set.mutate({ id });
    else input.current!.click();
  }
  return (
    <>
      <LongList items={lines} label={t('lesson.preview')} rowHeight={80}>
        {(line) => (
          <div className="hit">
            {isHeard && <ClipButton {...line} />}
            <div className="grows" dir="auto">
              {line.picture && (
                <img
                  className="picture"
                  alt=""
                  src={urlOf(`segments/${line.id}/picture`, { size: `${line.picture}` })}
                />
              )}
              <p className="written">{line.text}</p>
              <p className="translation">{line.translations.map(({ text }) => text).join(' · ')}</p>
            </div>
            <Button
              bare
              icon={line.picture ? ImageMinus : ImagePlus}
              label={t(line.picture ? 'lesson.noPicture' : 'lesson.picture')}
              onClick={() => toggle(line)}
            />
          </div>
        )}
      </LongList>
      <input
        ref={input}
        type="file"
        accept="image/*"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) set.mutate({ id: chosen.current, file: target.files[0] });
          target.value = '';
        }}
      />
    </>
  );
}

export function WorksheetPreview({ lines }: { lines: Line[] }) {
  const { t } = useTranslation();
  const blocks = useMemo(
    () => worksheetBlocks(lines, (key, values) => t(key, values ?? {})).map((block, id) => ({ ...block, id })),
    [lines, t],
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div className="worksheet" tabIndex={0}>
      {blocks.map((block) => (
        <div key={block.id} dir="auto" className={block.kind === 'line' && block.ruled ? 'ruled' : undefined}>
          {block.kind === 'heading' && <h3>{block.text}</h3>}
          {block.kind === 'note' && <small>{block.text}</small>}
          {block.kind === 'pair' && (
            <p className="pair">
              <span className="written">{block.left}</span>
              <span>{block.right}</span>
            </p>
          )}
          {block.kind === 'line' && <p className="written">{[block.label, block.text].join(' ')}</p>}
          {block.kind === 'line' && <p className="translation">{block.under?.join(' ')}</p>}
        </div>
      ))}
    </div>
  );
}
