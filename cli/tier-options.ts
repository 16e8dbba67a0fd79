import type { Command } from 'commander';
import type { TierOverride } from '../core/formats/elan/choose-tiers.ts';

export interface TierOptions {
  tier?: string[];
  translationTier?: string[];
}

const collect = (name: string, earlier: string[] = []) => [...earlier, name];

export function withTierOptions(command: Command): Command {
  return command
    .option('--tier <name>', 'an ELAN tier that holds a transcription; may be repeated', collect)
    .option('--translation-tier <name>', 'an ELAN tier that holds a translation; may be repeated', collect);
}

export function tierOverride({ tier, translationTier }: TierOptions): TierOverride {
  return { tiers: tier, translationTiers: translationTier };
}
