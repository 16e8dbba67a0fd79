import { X } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from './Button.tsx';

interface Props {
  title: string;
  onClose(): void;
  children: ReactNode;
  /** The buttons at its foot. One of type `submit` calls `onSubmit`. */
  actions?: ReactNode;
  onSubmit?(): void;
  wide?: boolean;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, children, actions, onSubmit, wide }: Props) {
  const { t } = useTranslation();
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = ref.current!;
    dialog.showModal();
    dialog.querySelector<HTMLElement>('.body :is(input:not([type=file]), select)')?.focus();
    return () => dialog.close(); // gives the focus back
  }, []);
  return (
    <dialog
      ref={ref}
      className={wide ? 'wide' : undefined}
      aria-labelledby={id}
      onCancel={(event) => event.target === ref.current && onClose()}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          onSubmit?.();
        }}
      >
        <header>
          <h2 id={id}>{title}</h2>
          <Button icon={X} bare label={t('common.close')} onClick={onClose} />
        </header>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
        <div className="body" tabIndex={0}>
          {children}
        </div>
        {actions && <footer>{actions}</footer>}
      </form>
    </dialog>
  );
}
