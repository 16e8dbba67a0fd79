/** The command reference, from the commands' own definitions. */
import { join } from 'node:path';
import type { Argument, Command, Option } from 'commander';
import { makeProgram } from '../cli/main.ts';

export const commandsPath = join(import.meta.dirname, '../docs/commands.md');

const code = (text: string) => `\`${text}\``;
const prose = (text: string) => text.replace(/[\\<*_`]/g, '\\$&').replace(/(?<!\S)--[a-z][a-z-]*/g, code);
const sentence = (text: string) => text && `${prose(text).replace(/^./, (first) => first.toUpperCase())}.`;
const nameOf = (command: Command): string =>
  command.parent ? `${nameOf(command.parent)} ${command.name()}` : command.name();

function describe(own: Argument | Option): string {
  const usual = own.defaultValueDescription ?? own.defaultValue;
  const parts = [
    sentence(own.description),
    own.argChoices && `One of ${own.argChoices.map(code).join(', ')}.`,
    ['string', 'number'].includes(typeof usual) && `Default: ${code(`${usual}`)}.`,
    'mandatory' in own && own.mandatory && 'Required.',
  ];
  return parts.filter(Boolean).join(' ');
}

function section(command: Command): string[] {
  const entries = [
    ...command.registeredArguments.filter(describe).map((own) => [own.name(), describe(own)] as const),
    ...command.options.filter(({ hidden }) => !hidden).map((own) => [own.flags, describe(own)] as const),
  ];
  const usage = `${nameOf(command)} ${command.usage()}`;
  return [
    `${command.parent?.parent ? '###' : '##'} ${nameOf(command).replace(/^\S+ /, '')}`,
    sentence(command.description()),
    `\`\`\`\n${usage}\n\`\`\``,
    entries.map(([name, text]) => `- ${code(name)}${text && `: ${text}`}`).join('\n'),
    ...command.commands.flatMap(section),
  ].filter(Boolean);
}

const { commands } = makeProgram();

export const commandsPage = `# Commands

This page is made from the commands' own definitions by \`node scripts/list-commands.ts\`. \`voicekeep help COMMAND\` says
the same. In a clone, \`npm run -s voicekeep --\` stands for \`voicekeep\`. A command that needs a passphrase asks for it,
or [reads it from the environment](guardianship.md#people-and-roles).

${commands.map((command) => `[${command.name()}](#${command.name()})`).join(' · ')}

${commands.flatMap(section).join('\n\n')}
`;
