import { HardDriveDownload } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { api, ask } from '../backend/client.ts';
import { useAction, useProject, useProjectQuery, useStartJob } from '../backend/queries.ts';
import { moment } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { useFolderChooser } from '../parts/FolderChooser.tsx';

export function Backups() {
  const { t } = useTranslation();
  const { backupDue } = useProject();
  const backups = useProjectQuery(['backups'], () => ask(api.backups.$get())).data ?? [];
  const start = useStartJob();
  const backUp = (folder: string) => start.mutate({ kind: 'backup', folder });
  const [choose, chooser] = useFolderChooser(t('backup.where'), backUp);
  const check = useAction((mendFrom: string | undefined) => ask(api.check.$post({ json: { mendFrom } })));
  const [chooseBackup, backupChooser] = useFolderChooser(t('backup.mend'), check.mutate);
  return (
    <>
      <p className="lead">{t('backup.text')}</p>
      {backupDue && <p className="notice">{t(`backup.${backupDue}`)}</p>}
      <section className="card">
        <h2>{t('guardianship.backup')}</h2>
        <ul className="rows">
          {backups.map(({ folder, made }) => (
            <li key={folder}>
              <div className="grows">
                {moment(made)}
                <small>{folder}</small>
              </div>
              <Button label={t('backup.again')} onClick={() => backUp(folder)} />
            </li>
          ))}
        </ul>
        <div className="actions">
          <Button
            tone={backups.length ? undefined : 'primary'}
            icon={HardDriveDownload}
            label={t('backup.where')}
            onClick={choose}
          />
        </div>
      </section>
      <section className="card">
        <h2>{t('backup.check')}</h2>
        <p role="status">
          {check.isPending && t('jobs.starting')}
          {check.isIdle && t('backup.checkText')}
          {check.data &&
            (check.data.failures.length
              ? t('jobs.failures', { number: check.data.failures.length })
              : t('backup.sound', { number: check.data.files }))}
        </p>
        <ul className="lines" lang="en">
          {check.data?.failures.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
        <div className="actions">
          <Button label={t('backup.checkNow')} disabled={check.isPending} onClick={() => check.mutate(undefined)} />
          {!!check.data?.failures.length && <Button tone="primary" label={t('backup.mend')} onClick={chooseBackup} />}
        </div>
      </section>
      {chooser}
      {backupChooser}
    </>
  );
}
