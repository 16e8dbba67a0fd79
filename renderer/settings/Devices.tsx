import { useTranslation } from 'react-i18next';
import { api, ask } from '../backend/client.ts';
import { useActiveJob, usePreferences, useProject, useProjectQuery, useStartJob } from '../backend/queries.ts';
import { Button } from '../parts/Button.tsx';
import { Check } from '../parts/fields.tsx';

const names = { cuda: 'CUDA', dml: 'DirectML', coreml: 'Core ML', webgpu: 'WebGPU' };

export function Devices() {
  const { t } = useTranslation();
  const [{ useGpu = true }, change] = usePreferences();
  const ready = useProject().models.community.atHand;
  const [job, start] = [useActiveJob('tryDevices'), useStartJob()];
  const { data } = useProjectQuery(['devices', job?.id ?? ''], () => ask(api.devices.$get()));
  const jobs = (useGpu && data?.jobs) || [];
  return (
    <section className="card">
      <h2>{t('devices.title')}</h2>
      <Check label={t('devices.useGpu')} value={useGpu} onChange={(on) => change({ useGpu: on })} />
      {data && !jobs.length && <p>{t(useGpu && data.isUntried ? 'devices.untried' : 'devices.onlyCpu')}</p>}
      <ul className="rows">
        {jobs.map(({ job: kind, device }) => (
          <li key={kind}>
            {t(`devices.${kind}`)}
            <span className="chip" data-stage="reviewed">
              {device === 'cpu' ? t('devices.cpu') : t('devices.gpu', { name: names[device] })}
            </span>
          </li>
        ))}
      </ul>
      {useGpu && (
        <div className="actions">
          <Button
            label={t('devices.test')}
            disabled={!ready || !!job}
            onClick={() => start.mutate({ kind: 'tryDevices' })}
          />
        </div>
      )}
    </section>
  );
}
