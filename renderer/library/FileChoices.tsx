import { FileAudio } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { FilePreview, TierPreview } from '../../core/import/preview.ts';
import { fileName } from '../language/format.ts';
import { Select } from '../parts/fields.tsx';

type Role = TierPreview['role'];
/** By tier name, so that a choice made in one file holds for all that are laid out like it. */
export type Roles = Map<string, Role>;

const roleOf = (tier: TierPreview, roles: Roles) => roles.get(tier.id) ?? tier.role;

export function overridesFor(files: FilePreview[], roles: Roles) {
  const changed = files.filter(({ tiers }) => tiers.some((tier) => roleOf(tier, roles) !== tier.role));
  const named = (tiers: TierPreview[], role: Role) =>
    tiers.filter((tier) => roleOf(tier, roles) === role).map(({ id }) => id);
  return Object.fromEntries(
    changed.map(({ eafPath, tiers }) => [
      eafPath!,
      { tiers: named(tiers, 'transcript'), translationTiers: named(tiers, 'translation'), exact: true },
    ]),
  );
}

export function FileChoices({
  file,
  roles,
  onChange,
}: {
  file: FilePreview;
  roles: Roles;
  onChange(roles: Roles): void;
}) {
  const { t } = useTranslation();
  const { audioPath, eafPath, tiers } = file;
  const row = (tier: TierPreview) => (
    <div key={tier.id} className="tier">
      <div>
        <bdi className="sample">{tier.sample}</bdi>
        <small>{[tier.id, tier.speaker, t('import.lines', { number: tier.count })].filter(Boolean).join(' · ')}</small>
      </div>
      <Select
        unlabelled
        label={t('import.useAs', { name: tier.id })}
        value={roleOf(tier, roles)}
        onChange={(role) => onChange(new Map(roles).set(tier.id, role))}
        options={(['transcript', 'translation', 'unused'] as const).map((role) => [role, t(`import.${role}`)])}
      />
    </div>
  );
  const unused = tiers.filter(({ role }) => role === 'unused');
  return (
    <div className="found">
      <h3>
        <FileAudio />
        <bdi>{fileName(eafPath ?? audioPath!)}</bdi>
        <small>{!eafPath ? t('import.soundOnly') : audioPath ? fileName(audioPath) : t('import.noSound')}</small>
      </h3>
      {tiers.filter(({ role }) => role !== 'unused').map(row)}
      {unused.length > 0 && (
        <details>
          <summary>{t('import.others', { number: unused.length })}</summary>
          {unused.map(row)}
        </details>
      )}
    </div>
  );
}
