/** The tasks that learn, check the data and test a model. */
import type { TrialKind } from '../evaluation/trial-results.ts';
import type { Locale } from '../text/phrases.ts';
import type { TaskContext } from './tasks.ts';

async function report({ project, onProgress }: TaskContext, spelling?: string) {
  const { Problem } = await import('../problem.ts');
  const onFailure = (line: string) => {
    throw new Problem(line);
  };
  return (await import('../evaluation/evaluate.ts')).evaluate(project, undefined, { spelling, onProgress, onFailure });
}

export const learningTasks = {
  /** With `hours`, deeply. */
  async learn({ hours }: { hours?: number }, { project, onProgress }: TaskContext) {
    const notices: string[] = [];
    const watch = { onProgress, onNotice: (line: string) => notices.push(line) };
    const { model, isNew } = hours
      ? await (await import('../learning/deep.ts')).learnDeeply(project, { ...watch, hours })
      : await (await import('../learning/learn.ts')).learn(project, watch);
    return { isNew, worse: model.comparison?.worse ?? false, leftOut: model.leftOut ?? 0, notices };
  },

  async dataCheck(_: object, { project, onProgress }: TaskContext) {
    await (await import('../data-check/listen.ts')).checkData(project, { onProgress });
    return {};
  },

  async findings(_: object, { project }: TaskContext) {
    return (await import('../data-check/findings.ts')).findings(project);
  },

  async surveySpelling(_: object, { project }: TaskContext) {
    return (await import('../spelling/survey.ts')).surveySpelling(project);
  },

  async trials({ trial }: { trial: TrialKind }, { project, onProgress }: TaskContext) {
    await (await import('../evaluation/trials.ts')).runTrials(project, trial, { onProgress });
    return {};
  },

  report: ({ spelling }: { spelling?: string }, context: TaskContext) => report(context, spelling),

  async saveReport(
    { spelling, ...request }: { spelling?: string; folder: string; locale: Locale; circle?: string },
    context: TaskContext,
  ) {
    (await import('../evaluation/report.ts')).saveReport(context.access, await report(context, spelling), request);
    return {};
  },

  async tryDevices(_: object, { project }: TaskContext) {
    await (await import('../devices/try-again.ts')).tryDevicesAgain(project.settings, {});
    return {};
  },

  async worthCorrecting(_: object, { project }: TaskContext) {
    return (await import('../learning/worth-correcting.ts')).worthCorrecting(project);
  },
};
