import { X } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { create } from 'zustand';
import { Button } from './Button.tsx';
import { Trouble } from './Trouble.tsx';

interface Toast {
  text?: string;
  error?: Error;
  undo?(): void;
}

const useToast = create<{ toast?: Toast }>(() => ({}));
export const dismissToast = () => useToast.setState({ toast: undefined });

/** A failure stays until it is dismissed. */
export function showTrouble(error: Error): void {
  useToast.setState({ toast: { error } });
}

export function showToast(text: string, undo?: () => void): void {
  const toast = { text, undo };
  useToast.setState({ toast });
  setTimeout(() => useToast.getState().toast === toast && dismissToast(), undo ? 12_000 : 4000);
}

export function Toasts() {
  const { t } = useTranslation();
  const { toast } = useToast();
  const undo = () => {
    toast?.undo?.();
    dismissToast();
  };
  return (
    <div className="toasts" role="status">
      {toast && (
        <div className="toast">
          {toast.text}
          <Trouble error={toast.error} />
          {toast.undo && <Button small label={t('common.undo')} onClick={undo} />}
          <Button icon={X} bare small label={t('jobs.dismiss')} onClick={dismissToast} />
        </div>
      )}
    </div>
  );
}
