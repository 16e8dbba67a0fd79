/** Passphrases and keys come from the environment, or are asked for. They are never arguments, which others can read. */
import { Problem } from '../core/problem.ts';
import { clearProgress } from './terminal.ts';

export const canAsk = () => !!process.stdin.isTTY;

export async function ask(message: string, { hidden = true } = {}): Promise<string> {
  clearProgress();
  if (hidden) return (await import('@inquirer/password')).default({ message, mask: true }, { output: process.stderr });
  using lines = (await import('node:readline/promises')).createInterface(process.stdin, process.stderr);
  return await lines.question(`${message} `);
}

export async function secret(
  variable: string,
  message: string,
  { isNew = false, hidden = true } = {},
): Promise<string> {
  const given = process.env[variable];
  if (given) return given;
  if (!canAsk()) throw new Problem(`${message} Set ${variable}, or run this in a terminal`);
  const typed = await ask(message, { hidden });
  if (isNew && typed !== (await ask('The same again:'))) throw new Problem('the two passphrases differ');
  return typed;
}
