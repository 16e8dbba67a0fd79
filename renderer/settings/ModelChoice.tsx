import { useId, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { knownBases } from '../../core/base-models/known-bases.ts';
import { api, ask } from '../backend/client.ts';
import { useProject } from '../backend/queries.ts';
import { Button } from '../parts/Button.tsx';
import { FormDialog } from '../parts/FormDialog.tsx';
import { TextField } from '../parts/fields.tsx';

export function ModelChoice() {
  const { t } = useTranslation();
  const { community, contact, own } = useProject().models;
  const [changing, setChanging] = useState(false);
  const rows = [
    ['base', community],
    ['contact', contact],
    ['own', own],
  ] as const;
  return (
    <section className="card">
      <h2>{t('models.which')}</h2>
      <ul className="rows">
        {rows.map(
          ([slot, model]) =>
            model && (
              <li key={slot}>
                <div className="grows">
                  {t(`models.${slot}`)}
                  <small>{[model.name, t('models.licence', { licence: model.licence })].join(' · ')}</small>
                </div>
              </li>
            ),
        )}
      </ul>
      <div className="actions">
        <Button label={t('models.change')} onClick={() => setChanging(true)} />
      </div>
      {changing && <ChoiceDialog onClose={() => setChanging(false)} />}
    </section>
  );
}

function ChoiceDialog({ onClose }: { onClose(): void }) {
  const { t } = useTranslation();
  const list = useId();
  const { community, own } = useProject().models;
  const [base, setBase] = useState(community.name);
  const [layer, setLayer] = useState(`${community.need.encoderLayers}`);
  const [ownModel, setOwnModel] = useState(own?.name ?? '');
  const known = (name: string) => knownBases.find((other) => other.name === name);
  const licence = known(base)?.licence;
  return (
    <FormDialog
      title={t('models.which')}
      run={() => ask(api.project.models.$patch({ json: { base, layer: Number(layer), ownModel } }))}
      onClose={onClose}
    >
      <TextField
        label={t('models.base')}
        hint={licence ? t('models.licence', { licence }) : t('models.nameHint')}
        list={list}
        value={base}
        onChange={(name) => {
          setBase(name);
          setLayer(`${known(name)?.layer ?? layer}`);
        }}
      />
      <datalist id={list}>
        {knownBases.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <TextField label={t('models.layer')} type="number" min={1} max={200} required value={layer} onChange={setLayer} />
      <TextField label={t('models.own')} hint={t('models.ownHint')} value={ownModel} onChange={setOwnModel} />
    </FormDialog>
  );
}
