import { TriangleAlert } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Failure } from '../../core/problem.ts';

/** A failure in the user's language where its reason is known, with the backend's own line under it. */
export function Trouble({ error }: { error: Failure | Error | null | undefined }) {
  const { t } = useTranslation();
  if (!error) return null;
  const reason = error instanceof TypeError ? 'unreachable' : ((error as Failure).reason ?? 'other');
  return (
    <div className="trouble" role="alert">
      <TriangleAlert />
      <div>
        <p>{t(`trouble.${reason}`)}</p>
        {['other', 'diskFull', 'noPermission', 'newer', 'unplugged', 'damagedStick'].includes(reason) && (
          <small lang="en">{error.message}</small>
        )}
      </div>
    </div>
  );
}
