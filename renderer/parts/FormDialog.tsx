import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useAction } from '../backend/queries.ts';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { Trouble } from './Trouble.tsx';

interface Props<T> {
  title: string;
  /** The button's words, if not Save. */
  submit?: string;
  danger?: boolean;
  ready?: boolean;
  wide?: boolean;
  run(): Promise<T>;
  /** What to show afterwards. Where it gives nothing, the dialog closes. */
  after?(result: T): ReactNode;
  onClose(): void;
  more?: ReactNode;
  children: ReactNode;
}

/** A dialog that asks the backend for one thing, waits for it, and shows why if it fails. */
export function FormDialog<T>({
  title,
  submit,
  danger,
  ready = true,
  wide,
  run,
  after,
  onClose,
  more,
  children,
}: Props<T>) {
  const { t } = useTranslation();
  const action = useAction(run, true);
  const outcome = action.isSuccess && after?.(action.data);
  const button = (label: string, disabled = false) => (
    <Button type="submit" tone={danger && !outcome ? 'danger' : 'primary'} label={label} disabled={disabled} />
  );
  if (outcome) {
    return (
      <Dialog
        key="after"
        title={title}
        wide={wide}
        onClose={onClose}
        onSubmit={onClose}
        actions={button(t('common.done'))}
      >
        {outcome}
      </Dialog>
    );
  }
  return (
    <Dialog
      title={title}
      wide={wide}
      onClose={onClose}
      onSubmit={() => action.mutate(undefined, { onSuccess: (result) => after?.(result) || onClose() })}
      actions={
        <>
          <Trouble error={action.error} />
          {action.isPending ? <p role="status">{t('jobs.starting')}</p> : more}
          {button(submit ?? t('common.save'), !ready || action.isPending)}
        </>
      }
    >
      {children}
    </Dialog>
  );
}
