/** The vaults that are open now. An empty id is the open vault. */
import { useTranslation } from 'react-i18next';
import { isAtLeast, type Role } from '../../core/circles/roles.ts';
import { useProject } from '../backend/queries.ts';
import { Choice } from '../parts/fields.tsx';

export const useCircles = (needed: Role = 'listener') =>
  useProject().circles.filter(({ role }) => isAtLeast(role, needed));

export const useMay = (needed: Role) => isAtLeast(useProject().role, needed);

interface Props {
  label: string;
  value: string;
  onChange(circle: string): void;
  needed?: Role;
  withoutOpen?: boolean;
}

/** Nothing, where there is nothing to choose. */
export function PlaceChoice({ needed, withoutOpen, ...rest }: Props) {
  const { t } = useTranslation();
  const circles = useCircles(needed).map(({ id, name }) => [id, name] as const);
  if (!circles.length) return null;
  return <Choice {...rest} options={withoutOpen ? circles : [['', t('circle.open')], ...circles]} />;
}
