import { DIALECTS, type Dialect } from '../machines/index.ts';

export type PortTarget = Dialect & Required<Pick<Dialect, 'portTarget'>>;

export function isPortTarget(dialect: Dialect): dialect is PortTarget {
  return dialect.portTarget !== undefined;
}

/** The dialects that a listing can be ported to. The first is the default. */
export function portTargets(): PortTarget[] {
  return Object.values(DIALECTS).filter(isPortTarget);
}

/** A listing that is in the targets' language already needs no rules. */
export function isPortSource(dialect: Dialect): boolean {
  return dialect.hasPortRules || isPortTarget(dialect);
}
