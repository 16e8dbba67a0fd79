/** Labelled form controls. */
import { type ComponentProps, type ReactNode, useId } from 'react';

type Own<T> = { label: string; value: T; onChange(value: NoInfer<T>): void };
type Rest<Tag extends 'input' | 'select' | 'textarea'> = Omit<ComponentProps<Tag>, 'value' | 'onChange'>;

/** Spelling checkers know none of these languages, and a browser's may send the text away or remember it. */
export const plainTyping = {
  spellCheck: false,
  autoComplete: 'off',
  autoCapitalize: 'off',
  autoCorrect: 'off',
  dir: 'auto',
};

function Field({
  id,
  label,
  unlabelled,
  children,
}: {
  id: string;
  label: string;
  unlabelled?: boolean;
  children: ReactNode;
}) {
  return (
    <div className="field">
      <label htmlFor={id} className={unlabelled ? 'unseen' : undefined}>
        {label}
      </label>
      {children}
    </div>
  );
}

export function TextField({
  label,
  hint,
  onChange,
  unlabelled,
  ...rest
}: Own<string> & Rest<'input'> & { hint?: string; unlabelled?: boolean }) {
  const id = useId();
  return (
    <Field id={id} label={label} unlabelled={unlabelled}>
      <input
        id={id}
        aria-describedby={hint && `${id}hint`}
        placeholder={unlabelled ? label : undefined}
        onChange={(event) => onChange(event.target.value)}
        {...plainTyping}
        {...rest}
      />
      {hint && <small id={`${id}hint`}>{hint}</small>}
    </Field>
  );
}

export function TextArea({ label, onChange, ...rest }: Own<string> & Rest<'textarea'>) {
  const id = useId();
  return (
    <Field id={id} label={label}>
      <textarea id={id} rows={3} onChange={(event) => onChange(event.target.value)} {...plainTyping} {...rest} />
    </Field>
  );
}

type Options<T> = { options: readonly (readonly [value: T, label: string])[] };

export function Select<T extends string>({
  label,
  options,
  onChange,
  unlabelled,
  ...rest
}: Own<T> & Options<T> & Rest<'select'> & { unlabelled?: boolean }) {
  const id = useId();
  return (
    <Field id={id} label={label} unlabelled={unlabelled}>
      <select id={id} onChange={(event) => onChange(event.target.value as T)} {...rest}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function Check({ label, value, onChange }: Own<boolean>) {
  return (
    <label className="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.target.checked)} />
      <span>{label}</span>
    </label>
  );
}

/** A few options, all in sight. */
export function Choice<T extends string>({
  label,
  hint,
  value,
  options,
  onChange,
}: Own<T> & Options<T> & { hint?: string }) {
  const name = useId();
  return (
    <fieldset className="choice">
      <legend>
        {label}
        {hint && <small>{hint}</small>}
      </legend>
      {options.map(([own, text]) => (
        <label key={own}>
          <input type="radio" name={name} checked={own === value} onChange={() => onChange(own)} />
          {text}
        </label>
      ))}
    </fieldset>
  );
}
