/**
 * Things that are overwritten, such as a title. Each counts its changes, and the greater count wins. A tie goes to the
 * more careful value and then to the greater digest, so no clock and no order of exchanges decides anything.
 */
import { hash } from 'node:crypto';
import type { Project } from '../project/project.ts';
import type { Vault } from '../project/vault.ts';
import { insertRows, rowsOf } from './rows.ts';

export interface Register {
  key: string;
  value: unknown;
  /** It wins a tie. */
  isCareful?: boolean;
}

type Stamp = { value: string; version: number };

export class Stamps {
  readonly #project: Project;

  constructor(project: Project) {
    this.#project = project;
  }

  #read(vault: Vault, key: string) {
    return rowsOf(vault, 'SELECT value, version FROM stamps WHERE key = ?', this.#digest(key))[0] as Stamp | undefined;
  }

  #digest(value: unknown): string {
    const plain = JSON.stringify(value, function (key, own) {
      return this[key] instanceof Uint8Array ? hash('sha256', this[key]) : own;
    });
    return hash('sha256', `${this.#project.settings.id} ${plain}`).slice(0, 32);
  }

  get(key: string): Stamp | undefined {
    return this.#read(this.#project.vault, key);
  }

  set(key: string, { value, version }: Stamp): void {
    insertRows(this.#project.vault, 'stamps', [{ key: this.#digest(key), value, version }], 'REPLACE');
  }

  /** Counts a change, if the value is not what it last was. What nobody has ever filled in has not changed. */
  note({ key, value, isCareful }: Register): Stamp {
    const [known, digest] = [this.get(key), `${Number(!!isCareful)}${this.#digest(value)}`];
    if (known?.value === digest) return known;
    // What has moved into a circle goes on from its count in the open vault.
    const last = known ?? this.#read(this.#project.open, key);
    const stamp = {
      value: digest,
      version: last ? last.version + Number(last.value !== digest) : Number(isCareful ?? true),
    };
    this.set(key, stamp);
    return stamp;
  }
}

const wins = (a: Stamp, b?: Stamp) => !b || a.version > b.version || (a.version === b.version && a.value > b.value);

/** `write` gives false to leave the target as it is. What the target has since removed stays removed. */
export function mergeRegisters<T extends Register>(
  from: Project,
  to: Project,
  read: (place: Project) => T[],
  write: (incoming: T, isTie: boolean) => unknown,
): void {
  const [theirs, ours] = [new Stamps(from), new Stamps(to)];
  const incoming = from.vault.db
    .transaction(() => read(from).map((own) => [own, theirs.note(own)] as const))
    .immediate();
  to.vault.db
    .transaction(() => {
      for (const own of read(to)) ours.note(own);
      for (const [own, stamp] of incoming) {
        const known = ours.get(own.key);
        if (wins(stamp, known) && write(own, stamp.version === known?.version) !== false) ours.set(own.key, stamp);
      }
    })
    .immediate();
}
