import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'wouter';
import { desktop } from '../desktop.ts';
import { bundled, type Key } from '../language/i18n.ts';

/** Gives Electron the words for its menus and dialogs, and follows its menu items. */
export function useMenus(): void {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  useEffect(() => {
    const keys = Object.keys(bundled.en).filter((key) => /^(menu|nav)\./.test(key)) as Key[];
    desktop?.setWords(Object.fromEntries(keys.map((key) => [key, t(key)])));
  }, [t]);
  useEffect(() => desktop?.onGoTo(navigate), [navigate]);
}
