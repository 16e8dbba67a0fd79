/** The tests drive a real Chromium. Run as a script, this installs one if there is none. */
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

export function findBrowser(): string | undefined {
  const onPath = (name: string) => process.env.PATH!.split(delimiter).map((folder) => join(folder, name));
  const places = [
    process.env.CHROMIUM ?? '',
    ...['chromium', 'google-chrome'].flatMap(onPath),
    chromium.executablePath(),
  ];
  return places.find(existsSync);
}

if (import.meta.main && !findBrowser()) {
  const canUseApt = existsSync('/etc/debian_version') && process.getuid?.() === 0;
  const install = canUseApt
    ? 'apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium'
    : 'playwright-core install --no-shell chromium';
  execSync(install, { stdio: ['ignore', process.stderr, process.stderr] });
}
