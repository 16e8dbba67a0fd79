/** What one person has open: the open vault, and their circles. They can reach nothing else, so nothing is filtered. */
import { Problem, Refusal } from '../problem.ts';
import { openProject, type Project } from '../project/project.ts';
import { loginName } from '../project/segments.ts';
import { column, getSetting } from '../project/vault.ts';
import { openCircleVault } from './circle-vault.ts';
import { type CircleKey, circleIds, keysFor } from './keys.ts';
import { findPerson, readPeople, type SignedIn, sameName } from './people.ts';
import { isAtLeast, type Role } from './roles.ts';

/** What signing in gives. It stays in memory, and is sent only to a worker process. */
export interface Pass {
  person: Omit<SignedIn, 'identity'>;
  keys: CircleKey[];
}

export type Circle = Project & { circle: NonNullable<Project['circle']> };

export async function passFor(folder: string, { name, identity, recipient }: SignedIn): Promise<Pass> {
  return { person: { name, recipient }, keys: await keysFor(folder, identity) };
}

/** A connection of its own, for work that goes on behind a lock. */
export function heldOpen(place: Project): Project {
  const vault = place.circle && openCircleVault(place.folder, place.circle.key);
  return { ...place, vault: vault ?? place.vault, [Symbol.dispose]: () => vault?.[Symbol.dispose]() };
}

export class Access implements Disposable {
  /** The open vault's. */
  readonly project: Project;
  readonly circles: Circle[] = [];
  /** One line for each circle that could not be opened. The others are. */
  readonly faults: string[] = [];
  #pass: Pass | undefined;

  constructor(folder: string, pass?: Pass) {
    this.project = openProject(folder);
    this.present(pass);
  }

  get pass(): Pass | undefined {
    return this.#pass;
  }

  get all(): Project[] {
    return [this.project, ...this.circles];
  }

  get name(): string {
    return this.#pass?.person.name ?? loginName();
  }

  get lockedCircles(): number {
    return circleIds(this.project.folder).length - this.circles.length;
  }

  /** Closes the circles that are open, and opens those of this pass. */
  present(pass: Pass | undefined): void {
    for (const { vault } of this.circles.splice(0)) vault[Symbol.dispose]();
    this.faults.length = 0;
    this.#pass = pass;
    for (const key of pass?.keys ?? []) {
      try {
        const vault = openCircleVault(this.project.folder, key);
        const circle = { id: key.id, name: getSetting(vault, 'name')!, key };
        this.circles.push({ ...this.project, vault, circle, [Symbol.dispose]() {} });
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        this.faults.push(error.message);
      }
    }
    this.circles.sort((a, b) => a.circle.name.localeCompare(b.circle.name));
  }

  /** Until a project has people, anyone is its keeper. After that, whoever has not signed in is a worker. */
  roleIn({ circle, vault, folder }: Project): Role {
    const person = this.#pass?.person;
    if (circle) {
      return column<Role>(vault, 'SELECT role FROM members WHERE recipient = ?', person?.recipient)[0] ?? 'listener';
    }
    if (person) return findPerson(folder, person.name)?.role ?? 'listener';
    return readPeople(folder).length || circleIds(folder).length ? 'worker' : 'keeper';
  }

  may(place: Project, needed: Role): boolean {
    return needed === 'listener' || isAtLeast(this.roleIn(place), needed);
  }

  require<T extends Project>(place: T, needed: Role): T {
    if (this.may(place, needed)) return place;
    const message = `${place.circle?.name ?? place.folder}: only a ${needed === 'worker' ? 'worker or keeper' : needed} may do this`;
    throw new Refusal(needed === 'keeper' ? 'keepersOnly' : 'workersOnly', message);
  }

  /** By its name or id. A circle that is locked cannot be told from one that does not exist. */
  circle(wanted: string, needed: Role = 'listener'): Circle {
    const found = this.circles.find(({ circle }) => circle.id === wanted || sameName(circle.name, wanted));
    if (found) return this.require(found, needed);
    throw new Refusal('locked', this.faults[0] ?? `${this.project.folder}: you have no such circle open`);
  }

  /** A circle, or without one the open vault. */
  place(circle: string | null | undefined, needed: Role = 'listener'): Project {
    return circle == null ? this.require(this.project, needed) : this.circle(circle, needed);
  }

  /** Where a recording is, unless it is on hold. */
  holding(id: string, needed: Role = 'listener'): Project {
    const place = this.all.find(({ vault }) => column(vault, 'SELECT 1 FROM shown_recordings WHERE id = ?', id).length);
    if (place) return this.require(place, needed);
    const mayBeLocked = this.lockedCircles > 0;
    throw new Refusal(mayBeLocked ? 'locked' : 'gone', 'no such recording is open');
  }

  /** The recordings with this id or title, in the bin or not. */
  find(wanted: string, places: Project[]): { place: Project; id: string }[] {
    const all = places.flatMap((place) =>
      place.vault.db
        .prepare<[], { id: string; title: string }>('SELECT id, title FROM shown_recordings')
        .all()
        .map((row) => ({ ...row, place })),
    );
    const exact = all.filter(({ id, title }) => id === wanted || title === wanted.normalize());
    return exact.length ? exact : all.filter(({ title }) => sameName(title, wanted));
  }

  recording(wanted: string, places = this.all): { place: Project; id: string } {
    const found = this.find(wanted, places);
    if (found.length === 1) return found[0]!;
    const cause = found.length
      ? `several recordings have this title. Give one id: ${found.map(({ id }) => id).join(', ')}`
      : 'no recording that you have open has this title or id';
    throw new Problem(`${wanted}: ${cause}`);
  }

  [Symbol.dispose](): void {
    this.present(undefined);
    this.project[Symbol.dispose]();
  }
}
