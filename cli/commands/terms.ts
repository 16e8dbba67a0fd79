import type { Command } from 'commander';
import { Problem } from '../../core/problem.ts';
import { enter, enterPlace, type Who, withCircle, withPerson } from '../enter.ts';
import { readAttachment } from '../read-attachment.ts';
import { fail, say } from '../terminal.ts';
import { valid } from '../valid.ts';

type TermsOptions = Who & Partial<Record<'guardians' | 'text' | 'licence' | 'labels', string>>;
type PermitOptions = Who & { for?: string; until?: string; commercial?: boolean; revoke?: boolean };

async function terms(folder: string, options: TermsOptions): Promise<void> {
  const { attach, attachments, mostAttachmentBytes, readTerms, setTerms, termsSchema } = await import(
    '../../core/guardianship/terms.ts'
  );
  const { guardians, text, licence, labels } = options;
  using entered = await enter(folder, options, {
    role: (guardians ?? text ?? licence ?? labels) === undefined ? undefined : 'keeper',
  });
  const { access } = entered;
  if ((guardians ?? text) !== undefined) setTerms(access, valid(termsSchema.partial(), options));
  for (const [kind, name] of [
    ['licence', licence],
    ['label', labels],
  ] as const) {
    if (name !== undefined)
      attach(access, kind, name ? { name, bytes: await readAttachment(name, mostAttachmentBytes) } : undefined);
  }
  const { vault } = access.project;
  const names = (kind: 'licence' | 'label') =>
    attachments(vault, kind)
      .map(({ name }) => name)
      .join(', ');
  say(`Guardians: ${readTerms(vault).guardians || 'not named yet'}`);
  say(`Terms: ${[readTerms(vault).text, names('licence')].filter(Boolean).join('; ') || 'the default ones'}`);
  say(`Labels: ${names('label') || 'none'}`);
}

async function permit(folder: string, recipient: string | undefined, options: PermitOptions): Promise<void> {
  const { grant, grantSchema, listPermissions, permissionsOf, revoke } = await import(
    '../../core/guardianship/terms.ts'
  );
  using entered = await enter(folder, options, { role: recipient === undefined ? undefined : 'keeper' });
  const { access } = entered;
  if (recipient !== undefined && options.revoke) {
    const inForce = permissionsOf(access.project.vault, recipient);
    if (!inForce.length) throw new Problem(`${recipient}: no permission is in force for them`);
    for (const { id } of inForce) revoke(access, id);
  } else if (recipient !== undefined) {
    if (!options.for) throw new Problem('say what the permission is for, with --for');
    grant(
      access,
      valid(grantSchema, {
        recipient,
        purpose: options.for,
        commercial: !!options.commercial,
        until: options.until ?? null,
      }),
    );
  }
  for (const own of listPermissions(access.project.vault)) {
    const limits = [
      own.commercial ? 'commercial use allowed' : 'no commercial use',
      own.until && `until ${own.until}`,
      !own.inForce && 'ended',
    ];
    say(`${own.recipient}: ${own.purpose} (${limits.filter(Boolean).join(', ')})`);
  }
}

async function log(folder: string, who: Who): Promise<void> {
  const { readLog } = await import('../../core/guardianship/log.ts');
  using entered = await enterPlace(folder, who, 'keeper');
  const { intact, entries } = readLog(entered.project, entered.access.circles);
  for (const { at, by, kind, to, purpose, role, titles } of entries.reverse()) {
    say(
      [at, by, kind, purpose, to, role, ...titles.map((title) => title ?? '(no longer here)')]
        .filter(Boolean)
        .join('\t'),
    );
  }
  if (!intact) fail(`${folder}: the log has been altered`);
}

export function register(program: Command): void {
  withPerson(program.command('terms <project>'))
    .description('set the guardians and terms that go with every copy, or show them; "" takes one away')
    .option('--guardians <text>', 'who they are, and how to ask them')
    .option('--text <text>', 'your own terms, in place of the default ones')
    .option('--licence <file>', 'your own licence')
    .option('--labels <zip>', 'your Local Contexts labels')
    .action(terms);

  withPerson(program.command('permit <project> [recipient]'))
    .description('record a permission that the guardians have granted, or list them')
    .option('--for <purpose>', 'what they may do')
    .option('--until <date>', 'the last day, as 2031-11-30')
    .option('--commercial', 'commercial use is allowed')
    .option('--revoke', 'end their permissions')
    .action(permit);

  withCircle(program.command('log <project>'), "this circle's log")
    .description('show what has left, and check that the log has not been altered')
    .action(log);
}
