import { User } from 'lucide-react';
import { clusters } from '../../core/text/matching.ts';
import { urlOf } from '../backend/client.ts';

export interface Speaker {
  name: string;
  photo: number | null;
  notice: string | null;
}

/** None for someone who has a notice, since a picture cannot warn of itself. */
export const photoUrl = ({ name, photo, notice }: Speaker) =>
  photo && !notice ? urlOf('speakers/photo', { name, size: `${photo}` }) : undefined;

export function Avatar({ name, url }: { name: string; url?: string }) {
  const tint = [...name].reduce((sum, letter) => sum + letter.codePointAt(0)!, 0) % 4;
  return (
    <span className="avatar" data-tint={tint} aria-hidden>
      {url ? <img src={url} alt="" /> : (clusters(name.toUpperCase())[0] ?? <User />)}
    </span>
  );
}
