import { deleteRows, removeUnlessKept } from '../project/belongings.ts';
import type { Project } from '../project/project.ts';
import { mayLearnFromAll, permittedSegmentIds } from '../project/teaching.ts';
import { chooseCurrent, listModels, modelSegments } from './models.ts';

/**
 * Erases each model that learned from speech which has since left its reach, been put on hold, or had its consent
 * withdrawn. A model holds the sentences that it learned. Gives their version numbers.
 */
export function retireModels(project: Project): number[] {
  const { vault } = project;
  const models = listModels(vault);
  if (!models.length) return [];
  const permitted = permittedSegmentIds(project);
  const mayLearn = mayLearnFromAll(project);
  const retired = models.filter(
    (model) =>
      modelSegments(vault, model.id).some(({ id, heldBack }) => !heldBack && !permitted.has(id)) ||
      model.gaps?.used.some((id) => !mayLearn(id)),
  );
  if (!retired.length) return [];
  vault.removeCache();
  // The files go inside the transaction: after a kill the rows are still there, and this is done again.
  vault.db
    .transaction(() => {
      deleteRows(vault, { recordings: [], speakers: [], persons: [], models: retired.map(({ id }) => id) });
      chooseCurrent(vault);
      removeUnlessKept(
        vault,
        retired.map(({ file }) => file),
      );
    })
    .immediate();
  return retired.map(({ version }) => version);
}
