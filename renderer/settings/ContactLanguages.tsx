import { X } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { api, ask } from '../backend/client.ts';
import { useAction, useProject } from '../backend/queries.ts';
import { contactOptions } from '../language/contact.ts';
import { languageName } from '../language/format.ts';
import { Button } from '../parts/Button.tsx';
import { Select } from '../parts/fields.tsx';

export function ContactLanguages() {
  const { t } = useTranslation();
  const { contact } = useProject();
  const save = useAction((tags: string[]) => ask(api.project.$patch({ json: { contact: tags } })));
  return (
    <>
      <Select
        label={t('settings.contact')}
        value=""
        onChange={(tag) => save.mutate([...contact, tag])}
        options={[['', t('settings.addContact')], ...contactOptions().filter(([tag]) => !contact.includes(tag))]}
      />
      {contact.length > 0 && (
        <div className="actions">
          {contact.map((tag) => (
            <Button
              key={tag}
              small
              icon={X}
              label={languageName(tag)}
              aria-label={t('settings.removeContact', { language: languageName(tag) })}
              onClick={() => save.mutate(contact.filter((own) => own !== tag))}
            />
          ))}
        </div>
      )}
    </>
  );
}
