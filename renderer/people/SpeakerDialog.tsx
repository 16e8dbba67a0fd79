import { Camera } from 'lucide-react';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, ask } from '../backend/client.ts';
import { useAction, useSpeakers } from '../backend/queries.ts';
import { Button } from '../parts/Button.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { TextField } from '../parts/fields.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { Avatar, photoUrl, type Speaker } from './Avatar.tsx';

const side = 320;

/** A small square JPEG, as a data URL. Drawing it anew also drops the place and camera that the file records. */
async function portrait(file: File): Promise<string> {
  const image = await createImageBitmap(file);
  const crop = Math.min(image.width, image.height);
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  canvas
    .getContext('2d')!
    .drawImage(image, (image.width - crop) / 2, (image.height - crop) / 4, crop, crop, 0, 0, side, side);
  return canvas.toDataURL('image/jpeg', 0.85);
}

export function SpeakerDialog({
  speaker,
  circle,
  onClose,
  onSaved,
}: {
  speaker?: Speaker;
  /** Where someone new is kept. */
  circle?: string;
  onClose(): void;
  onSaved?(name: string): void;
}) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState(speaker?.name ?? '');
  const [photo, setPhoto] = useState<string | null>();
  const [unreadable, setUnreadable] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const name = typed.trim().normalize();
  const isTaken = useSpeakers().data?.some((other) => other.name === name) && speaker && name !== speaker.name;
  const save = useAction(
    () =>
      ask(
        api.speakers.$put({
          json: { name, circle, was: speaker?.name, photo: photo === null ? null : photo?.split(',')[1] },
        }),
      ),
    true,
  );
  const url = photo === undefined ? speaker && photoUrl(speaker) : (photo ?? undefined);
  const take = (file?: File) => {
    setUnreadable(false);
    if (file) portrait(file).then(setPhoto, () => setUnreadable(true));
  };
  const onSuccess = () => {
    onClose();
    onSaved?.(name);
  };
  return (
    <Dialog
      title={speaker?.name ?? t('people.add')}
      onClose={onClose}
      onSubmit={() => save.mutate(undefined, { onSuccess })}
      actions={<Button type="submit" tone="primary" label={t('common.save')} disabled={!name} />}
    >
      <div className="portrait">
        <Avatar name={name} url={url} />
        <Button icon={Camera} label={t('people.photo')} onClick={() => input.current!.click()} />
        {url && <Button tone="quiet" label={t('people.noPhoto')} onClick={() => setPhoto(null)} />}
        <input ref={input} type="file" accept="image/*" hidden onChange={(event) => take(event.target.files?.[0])} />
      </div>
      {unreadable && <p role="alert">{t('people.badPhoto')}</p>}
      <TextField
        label={t('people.name')}
        hint={isTaken ? t('people.merge') : undefined}
        value={typed}
        onChange={setTyped}
        maxLength={200}
      />
      <Trouble error={save.error} />
    </Dialog>
  );
}
