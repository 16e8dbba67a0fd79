import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, type ReactNode, useEffect, useRef } from 'react';

/** It takes the focus when it appears, so that the keyboard and a screen reader start from the new screen. */
export function Heading({ children }: { children: string }) {
  const ref = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    ref.current!.focus();
    ref.current!.closest('main')?.scrollTo(0, 0);
  }, []);
  return (
    <h1 ref={ref} tabIndex={-1}>
      <bdi>{children}</bdi>
    </h1>
  );
}

export function Screen({
  title,
  actions,
  children,
  className = '',
  ...rest
}: { title: string; actions?: ReactNode } & ComponentProps<'div'>) {
  return (
    <div className={`screen ${className}`} {...rest}>
      <header className="screen-head">
        <Heading>{title}</Heading>
        <div className="actions">{actions}</div>
      </header>
      {children}
    </div>
  );
}

/** What a screen with nothing on it says, and what to do next. */
export function Empty({
  icon: Icon,
  title,
  text,
  children,
}: {
  icon: LucideIcon;
  title: string;
  text: string;
  children?: ReactNode;
}) {
  return (
    <div className="empty">
      <span className="medallion">
        <Icon />
      </span>
      <h2>{title}</h2>
      <p>{text}</p>
      <div className="actions">{children}</div>
    </div>
  );
}
