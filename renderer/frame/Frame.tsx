import { BookOpen, ChevronsUpDown, Library, Mic, Search, Settings, ShieldCheck, Sprout, Users } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useLocation } from 'wouter';
import icon from '../../resources/icon.svg';
import { useJobs, useLearning, useProject } from '../backend/queries.ts';
import { LockButton } from '../guardianship/SignIn.tsx';
import { useIsRecording } from '../record/recorder.ts';
import { holdScreenAwake } from './awake.ts';
import { JobTray } from './JobTray.tsx';

const places = [
  ['record', Mic, /^\/record$/],
  ['library', Library, /^\/(library|bin|recordings)/],
  ['search', Search, /^\/search/],
  ['learning', Sprout, /^\/learning/],
  ['teaching', BookOpen, /^\/teaching/],
  ['people', Users, /^\/people/],
  ['guardianship', ShieldCheck, /^\/guardianship/],
  ['settings', Settings, /^\/(settings|translate)/],
] as const;

export function Frame({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  const [location] = useLocation();
  const recording = useIsRecording();
  const busy = useJobs().some(({ state }) => state === 'running') || recording;
  useEffect(() => (busy ? holdScreenAwake() : undefined), [busy]);
  return (
    <div className="frame">
      <aside className="side" inert={recording}>
        <Link href="/projects" className="project" title={t('nav.projects')}>
          <img src={icon} alt="" />
          <bdi>{useProject().language}</bdi>
          <ChevronsUpDown aria-label={t('nav.projects')} />
        </Link>
        <nav>
          {places.map(([name, Icon, within]) => (
            <Link key={name} href={`/${name}`} aria-current={within.test(location) ? 'page' : undefined}>
              <Icon />
              {t(`nav.${name}`)}
              {name === 'learning' && !location.startsWith('/recordings') && <Suggestion />}
            </Link>
          ))}
        </nav>
        <LockButton />
        <JobTray />
      </aside>
      <main>{children}</main>
    </div>
  );
}

function Suggestion() {
  const { t } = useTranslation();
  return useLearning().data?.suggested ? (
    <span className="dot" role="img" aria-label={t('learning.suggested')} />
  ) : null;
}
