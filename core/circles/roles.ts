/** Each may do all that those before it may. */
export const roles = ['listener', 'worker', 'keeper'] as const;
export type Role = (typeof roles)[number];

export const isAtLeast = (role: Role, needed: Role) => roles.indexOf(role) >= roles.indexOf(needed);

export const shortestPassphrase = 8;
