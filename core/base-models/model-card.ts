export const modelCard = 'README.md';

export function licenceIn(card: string): string {
  return /^license:\s*["']?([\w.+-]+)/m.exec(card)?.[1] ?? 'not stated';
}
