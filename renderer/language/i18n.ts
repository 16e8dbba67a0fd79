import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import en from '../../resources/locales/en.json' with { type: 'json' };
import es from '../../resources/locales/es.json' with { type: 'json' };
import fr from '../../resources/locales/fr.json' with { type: 'json' };
import type { State } from '../backend/client.ts';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
    keySeparator: false;
    nsSeparator: false;
    strictKeyChecks: true;
  }
}

export type Key = keyof typeof en;
export const bundled = { en, fr, es } satisfies Record<string, typeof en>;
export type Language = keyof typeof bundled;

const ofSystem =
  navigator.languages.map((tag) => tag.slice(0, 2)).find((tag): tag is Language => tag in bundled) ?? 'en';

i18next.use(initReactI18next).init({
  lng: ofSystem,
  resources: {},
  keySeparator: false,
  nsSeparator: false,
  initAsync: false,
  interpolation: { escapeValue: false }, // React escapes
});
i18next.addResourceBundle(ofSystem, 'translation', bundled[ofSystem]);

export const languageOf = ({ preferences }: Pick<State, 'preferences'>): Language => preferences.language ?? ofSystem;

/** The community's own words are laid over a bundled language, which also sets how dates and numbers are written. */
export function speak(language: Language, own?: { rightToLeft: boolean; words: Record<string, string> }): void {
  const words = Object.entries(own?.words ?? {}).filter(([, text]) => text.trim());
  i18next.addResourceBundle(
    language,
    'translation',
    { ...bundled[language], ...Object.fromEntries(words) },
    false,
    true,
  );
  i18next.changeLanguage(language);
  document.documentElement.lang = language;
  document.documentElement.dir = own?.rightToLeft ? 'rtl' : 'ltr';
}
