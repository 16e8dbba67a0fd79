/** The interface's phrases, for files that the app writes. */
import en from '#resources/locales/en.json' with { type: 'json' };
import es from '#resources/locales/es.json' with { type: 'json' };
import fr from '#resources/locales/fr.json' with { type: 'json' };

export const phrases = { en, fr, es };
export type Locale = keyof typeof phrases;
export type Say = (key: keyof typeof en, values?: Record<string, string | number>) => string;

export const sayIn =
  (locale: Locale): Say =>
  (key, values = {}) =>
    phrases[locale][key].replace(/\{\{(\w+)\}\}/g, (_, name) => `${values[name]}`);
