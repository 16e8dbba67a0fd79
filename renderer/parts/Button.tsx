import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

interface Props extends ComponentProps<'button'> {
  label: string;
  icon?: LucideIcon;
  /** Shows only the icon. */
  bare?: boolean;
  small?: boolean;
  tone?: 'primary' | 'danger' | 'quiet';
  /** Its shortcut, as shown to people. */
  keys?: string;
}

export function Button({ label, icon: Icon, bare, small, tone, keys, className, ...rest }: Props) {
  const classes = ['button', tone, bare && 'bare', small && 'small', className].filter(Boolean).join(' ');
  const title = keys ? `${label} (${keys})` : bare || (small && Icon) ? label : undefined;
  return (
    <button type="button" className={classes} aria-label={bare ? label : undefined} title={title} {...rest}>
      {Icon && <Icon />}
      {!bare && label}
    </button>
  );
}
