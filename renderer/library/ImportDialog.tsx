import { useMutation, useQuery } from '@tanstack/react-query';
import { type DragEvent, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, ask } from '../backend/client.ts';
import { useProject, useStartJob } from '../backend/queries.ts';
import { desktop } from '../desktop.ts';
import { PlaceChoice } from '../guardianship/places.tsx';
import { Button } from '../parts/Button.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { Trouble } from '../parts/Trouble.tsx';
import { type Bring, chosenFiles, droppedFiles } from './bring-files.ts';
import { FileChoices, overridesFor, type Roles } from './FileChoices.tsx';

/** The ways of bringing files in, and the `parts` to render for them. */
export function useImport() {
  const { t } = useTranslation();
  const [files, folder] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const [over, setOver] = useState(false);
  const [share, setShare] = useState(0);
  const { circles, lockedCircles } = useProject();
  const [asking, setAsking] = useState<{ run: Bring; circle: string }>();
  const bring = useMutation({
    mutationFn: ({ run, circle }: { run: Bring; circle?: string }) => run(circle, setShare),
  });
  // Asked first, so that nothing meant for a circle ever reaches the disk unencrypted.
  const begin = (run: Bring) =>
    circles.length + lockedCircles ? setAsking({ run, circle: '' }) : bring.mutate({ run });
  const answer = () => {
    bring.mutate({ run: asking!.run, circle: asking!.circle || undefined });
    setAsking(undefined);
  };
  const onChange = ({ target }: { target: HTMLInputElement }) => {
    if (target.files?.length) begin(chosenFiles([...target.files]));
    target.value = '';
  };
  const chooseNatively = () =>
    desktop!.chooseFolder(t('library.folder')).then((path) => path && begin(async () => [path]));
  return {
    chooseFiles: () => files.current!.click(),
    chooseFolder: () => (desktop ? chooseNatively() : folder.current!.click()),
    dropZone: {
      'data-drop': over ? t('library.drop') : undefined,
      onDragOver: (event: DragEvent) => setOver(event.dataTransfer.types.includes('Files')),
      onDragLeave: () => setOver(false),
      onDrop(event: DragEvent) {
        setOver(false);
        if (event.dataTransfer.files.length) begin(droppedFiles(event.dataTransfer));
      },
    },
    parts: (
      <>
        <input ref={files} type="file" multiple hidden onChange={onChange} />
        <input ref={folder} type="file" hidden onChange={onChange} {...{ webkitdirectory: '' }} />
        {asking && (
          <Dialog
            title={t('import.title')}
            onClose={() => setAsking(undefined)}
            onSubmit={answer}
            actions={<Button type="submit" tone="primary" label={t('record.paused')} />}
          >
            <PlaceChoice
              label={t('who.these')}
              needed="worker"
              value={asking.circle}
              onChange={(circle) => setAsking({ ...asking, circle })}
            />
            {!circles.length && <p>{t('who.willBeOpen')}</p>}
          </Dialog>
        )}
        {bring.data ? (
          <ImportDialog paths={bring.data} circle={bring.variables.circle} onClose={bring.reset} />
        ) : (
          !bring.isIdle && (
            <Dialog title={t('import.title')} onClose={bring.reset}>
              {bring.error ? (
                <Trouble error={bring.error} />
              ) : (
                <progress value={share} aria-label={t('import.reading')} />
              )}
            </Dialog>
          )
        )}
      </>
    ),
  };
}

const firstShown = 30;

function ImportDialog({ paths, circle, onClose }: { paths: string[]; circle?: string; onClose(): void }) {
  const { t } = useTranslation();
  const { data, error } = useQuery({
    queryKey: ['preview', paths],
    queryFn: async () =>
      paths.length ? ask(api.import.preview.$post({ json: { paths, circle } })) : { files: [], failures: [] },
    staleTime: 'static',
    gcTime: 0,
  });
  const [roles, setRoles] = useState<Roles>(new Map());
  const [shown, setShown] = useState(firstShown);
  const start = useStartJob();
  const files = data?.files ?? [];
  const overrides = overridesFor(files, roles);
  const lacksTranscript = Object.values(overrides).some(({ tiers }) => !tiers.length);
  const cancel = () => {
    if (paths.length) api.import.abandon.$post({ json: { paths, circle } });
    onClose();
  };
  return (
    <Dialog
      wide
      title={t('import.title')}
      onClose={cancel}
      onSubmit={() => start.mutate({ kind: 'import', paths, overrides, circle }, { onSuccess: onClose })}
      actions={
        <>
          {lacksTranscript && <p role="alert">{t('import.needsTranscript')}</p>}
          <Button label={t('jobs.cancel')} onClick={cancel} />
          <Button
            type="submit"
            tone="primary"
            label={t('import.go', { number: files.length })}
            disabled={!files.length || lacksTranscript}
          />
        </>
      }
    >
      <p role="status">{t(!data ? 'import.reading' : files.length ? 'import.text' : 'import.nothing')}</p>
      <Trouble error={error} />
      {data?.failures.map((message) => (
        <Trouble key={message} error={{ message }} />
      ))}
      {files.slice(0, shown).map((file) => (
        <FileChoices key={file.eafPath ?? file.audioPath} file={file} roles={roles} onChange={setRoles} />
      ))}
      {files.length > shown && <Button label={t('common.more')} onClick={() => setShown(2 * shown)} />}
    </Dialog>
  );
}
