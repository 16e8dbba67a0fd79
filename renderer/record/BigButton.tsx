import type { LucideIcon } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { Recorder } from './recorder.ts';

interface Props extends Pick<Recorder, 'phase'> {
  icon: LucideIcon;
  label: string;
  disabled: boolean;
  onClick(): void;
}

/** It takes the focus at each step, so that the space bar presses it for someone who cannot see the pointer. */
export function BigButton({ phase, icon: Icon, label, ...rest }: Props) {
  const ref = useRef<HTMLButtonElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the button that was pressed may have gone
  useEffect(() => ref.current!.focus({ preventScroll: true }), [phase, rest.disabled]);
  return (
    <button ref={ref} type="button" className="big-button" data-phase={phase} {...rest}>
      <Icon />
      {label}
    </button>
  );
}
