import type { Dialect, Evidence } from '../interpreter/dialect.ts';
import type { Listing, SourceLine } from '../listing/listing.ts';
import { DEFAULT_DIALECT, DIALECTS } from './index.ts';

export interface Detection {
  readonly dialect: Dialect;
  /** The evidence, unless the dialect is the default. */
  readonly reason?: string;
}

/** More than any of the machines could hold, and little enough to read at once. */
const SAMPLE_CHARACTERS = 50_000;

function sampleOf(lines: readonly SourceLine[]): readonly SourceLine[] {
  let room = SAMPLE_CHARACTERS;
  const end = lines.findIndex(({ text }) => {
    room -= text.length + 1;
    return room < 0;
  });
  return end < 0 ? lines : lines.slice(0, end);
}

export function detectDialect(listing: Listing): Detection {
  const named = listing.dialect && DIALECTS[listing.dialect.name];
  if (named) return { dialect: named, reason: listing.dialect?.reason };
  const sample = { listing, lines: sampleOf(listing.lines) };
  let best: (Detection & Evidence) | undefined;
  for (const dialect of Object.values(DIALECTS)) {
    const evidence = dialect.recognise?.(sample);
    if (evidence && evidence.weight > (best?.weight ?? 0)) best = { dialect, ...evidence };
  }
  if (best) return { dialect: best.dialect, reason: best.reason };
  for (const dialect of Object.values(DIALECTS)) {
    const reason = dialect.resembles?.(sample);
    if (reason) return { dialect, reason };
  }
  return { dialect: DEFAULT_DIALECT };
}
