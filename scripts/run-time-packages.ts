import lockfile from '../package-lock.json' with { type: 'json' };

interface Locked {
  version: string;
  license?: string;
  dev?: boolean;
}

export const runTimePackages = Object.entries<Locked>(lockfile.packages)
  .filter(([path, { dev }]) => path && !dev)
  .map(([path, { version, license }]) => ({
    path,
    name: path.split('node_modules/').at(-1)!,
    version,
    licence: license ?? 'not stated',
  }));
