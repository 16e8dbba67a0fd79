import { useEffect, useLayoutEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { Redirect, Route, Switch, useLocation } from 'wouter';
import type { State } from './backend/client.ts';
import { useAppState, useConnected } from './backend/queries.ts';
import { RecordingScreen } from './editor/RecordingScreen.tsx';
import { Frame } from './frame/Frame.tsx';
import { useMenus } from './frame/menus.ts';
import { GuardianshipScreen } from './guardianship/GuardianshipScreen.tsx';
import { useLocking } from './guardianship/locking.ts';
import { languageOf, speak } from './language/i18n.ts';
import { LearningScreen } from './learning/LearningScreen.tsx';
import { BinScreen } from './library/BinScreen.tsx';
import { LibraryScreen } from './library/LibraryScreen.tsx';
import { Toasts } from './parts/Toasts.tsx';
import { Trouble } from './parts/Trouble.tsx';
import { PeopleScreen } from './people/PeopleScreen.tsx';
import { RecordScreen } from './record/RecordScreen.tsx';
import { useIsRecording } from './record/recorder.ts';
import { SearchScreen } from './search/SearchScreen.tsx';
import { SettingsScreen } from './settings/SettingsScreen.tsx';
import { TranslateScreen } from './settings/TranslateScreen.tsx';
import { TeachingScreen } from './teaching/TeachingScreen.tsx';
import { ModelsStep } from './welcome/ModelsStep.tsx';
import { ProjectsScreen } from './welcome/ProjectsScreen.tsx';

export function App() {
  const { t } = useTranslation();
  const { data: state, error } = useAppState();
  const connected = useConnected();
  useMenus();
  useLocking(state?.project);
  // Out of touch, the window would not hear of a lock.
  const isRecording = useIsRecording();
  const isVeiled = !connected && !!state?.project?.circles.length && !isRecording;
  useEffect(() => {
    // A file dropped anywhere else would replace the app in its window.
    const refuse = (event: DragEvent) => event.dataTransfer?.types.includes('Files') && event.preventDefault();
    for (const type of ['dragover', 'drop'] as const) window.addEventListener(type, refuse);
  }, []);
  return (
    <>
      {!connected && (
        <p className="banner" role="alert">
          {t('trouble.unreachable')}
        </p>
      )}
      {state && !isVeiled ? <Screens state={state} /> : <Trouble error={error} />}
      <Toasts />
    </>
  );
}

function Screens({ state }: { state: State }) {
  const { project, preferences } = state;
  const language = languageOf(state);
  const own = preferences.ownWords === false ? undefined : project?.interface;
  useLayoutEffect(() => speak(language, own), [language, own]);
  useLayoutEffect(() => {
    Object.assign(document.documentElement.dataset, { theme: preferences.theme, size: preferences.textSize });
  }, [preferences.theme, preferences.textSize]);

  // A menu or the Back button must not take the Finish button out of sight.
  const recording = useIsRecording();
  const [location, navigate] = useLocation();
  useEffect(() => {
    if (recording && location !== '/record') navigate('/record', { replace: true });
  }, [recording, location, navigate]);

  if (!project) return <ProjectsScreen />;
  return (
    <Switch>
      <Route path="/projects" component={ProjectsScreen} />
      <Route path="/welcome" component={ModelsStep} />
      <Route>
        <Frame key={`${project.locks} ${project.folder}`}>
          <Switch>
            <Route path="/library" component={LibraryScreen} />
            <Route path="/bin" component={BinScreen} />
            <Route path="/recordings/:id/:segment?">
              {({ id, segment }) => <RecordingScreen key={id} id={id} segment={segment} />}
            </Route>
            <Route path="/record" component={RecordScreen} />
            <Route path="/search" component={SearchScreen} />
            <Route path="/learning/:page?">{({ page }) => <LearningScreen page={page} />}</Route>
            <Route path="/teaching/:page?/:id?">{(place) => <TeachingScreen {...place} />}</Route>
            <Route path="/people" component={PeopleScreen} />
            <Route path="/guardianship/:page?">{({ page }) => <GuardianshipScreen page={page} />}</Route>
            <Route path="/settings" component={SettingsScreen} />
            <Route path="/translate" component={TranslateScreen} />
            <Redirect to="/library" replace />
          </Switch>
        </Frame>
      </Route>
    </Switch>
  );
}
