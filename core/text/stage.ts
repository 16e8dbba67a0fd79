export type Stage = 'empty' | 'draft' | 'corrected' | 'reviewed';

export function stageOf({ text, draft, reviewed }: { text: string; draft: boolean; reviewed: boolean }): Stage {
  if (!text.trim()) return 'empty';
  if (draft) return 'draft';
  return reviewed ? 'reviewed' : 'corrected';
}
