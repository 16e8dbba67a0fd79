import { useId, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { genreName, genres } from '../../core/library/genres.ts';
import type { LibraryEntry } from '../../core/library/library.ts';
import { ask, recordingApi } from '../backend/client.ts';
import { useAction, useSpeakers } from '../backend/queries.ts';
import { Button } from '../parts/Button.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { Check, TextArea, TextField } from '../parts/fields.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { SpellingChoice } from '../spelling/SpellingChoice.tsx';

export function DetailsDialog({ entry, onClose }: { entry: LibraryEntry; onClose(): void }) {
  const { t } = useTranslation();
  const list = useId();
  const [details, setDetails] = useState({ ...entry, genre: genreName(entry.genre, t) });
  const change = (changes: Partial<LibraryEntry>) => setDetails({ ...details, ...changes });
  const field = (name: 'title' | 'date' | 'place' | 'dialect' | 'genre') => ({
    label: t(`details.${name}`),
    value: details[name],
    onChange: (value: string) => change({ [name]: value }),
    maxLength: 500,
  });
  const save = useAction(() => {
    const { title, speakers, date, place, dialect, notes, teaches, spelling } = details;
    const genre =
      genres.find((own) => genreName(own, t).toLowerCase() === details.genre.trim().toLowerCase()) ?? details.genre;
    return ask(
      recordingApi.$patch({
        param: entry,
        json: { title, speakers, date, place, dialect, genre, notes, teaches, spelling },
      }),
    );
  }, true);
  const known = useSpeakers().data ?? [];
  return (
    <Dialog
      title={t('details.heading')}
      onClose={onClose}
      onSubmit={() => save.mutate(undefined, { onSuccess: onClose })}
      actions={<Button type="submit" tone="primary" label={t('common.save')} />}
    >
      <TextField {...field('title')} required pattern=".*\S.*" onFocus={({ target }) => target.select()} />
      <fieldset className="checks">
        <legend>{t('nav.people')}</legend>
        {known.length === 0 && <small>{t('details.noSpeakers')}</small>}
        {known.map(({ name }) => (
          <Check
            key={name}
            label={name}
            value={details.speakers.includes(name)}
            onChange={(on) =>
              change({ speakers: [...details.speakers.filter((own) => own !== name), ...(on ? [name] : [])] })
            }
          />
        ))}
      </fieldset>
      <div className="pair">
        <TextField
          {...field('date')}
          hint={t('details.dateHint')}
          pattern="\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?"
        />
        <TextField {...field('genre')} list={list} />
        <TextField {...field('place')} />
        <TextField {...field('dialect')} />
      </div>
      <datalist id={list}>
        {genres.map((genre) => (
          <option key={genre} value={genreName(genre, t)} />
        ))}
      </datalist>
      <SpellingChoice
        label={t('details.spelling')}
        value={details.spelling}
        onChange={(spelling = '') => change({ spelling })}
      />
      <TextArea label={t('details.notes')} value={details.notes} onChange={(notes) => change({ notes })} />
      <Check label={t('details.teaches')} value={details.teaches} onChange={(teaches) => change({ teaches })} />
      <Trouble error={save.error} />
    </Dialog>
  );
}
