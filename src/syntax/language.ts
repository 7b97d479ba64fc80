import type { SourceLine } from '../listing/listing.ts';
import type { Feature } from './features.ts';
import type { CommandSignature, FunctionSignature } from './signature.ts';
import type { Tokeniser } from './tokeniser.ts';
import type { Keyword } from './tokens.ts';

/** The function that `MID$(A$,I,N)=B$` calls, in a language that has it. No program can spell its name. */
export const OVERWRITE = 'the MID$ statement';

/** What the lexer and the parser need to know of a dialect. */
export interface Language {
  /**
   * How text falls into words. `crunched`: by the machine's tokeniser. `blankless`: blanks mean nothing, and a name is a
   * letter and perhaps a digit. `spaced`: blanks part words, and the listing's own names beat keywords inside them.
   */
  readonly words: 'crunched' | 'blankless' | 'spaced';
  readonly tokeniser?: (listing: readonly SourceLine[], extension?: string) => Tokeniser;
  /** Keywords and symbols. A blank in a keyword stands for any number of blanks, or none. */
  readonly keywords: readonly Keyword[];
  /** Other spellings of keywords, functions and commands. */
  readonly synonyms: Readonly<Record<string, string>>;
  /** Spellings that count only where no letter follows. */
  readonly abbreviations: Readonly<Record<string, string>>;
  readonly functions: Readonly<Record<string, FunctionSignature>>;
  readonly commands: Readonly<Record<string, CommandSignature>>;
  /** Variables that stand for a function of the same name, and whether they can be assigned to. */
  readonly systemVariables: Readonly<Record<string, 'read' | 'write'>>;
  readonly highestLine: number;
  readonly features: ReadonlySet<Feature>;
  /** Found in each listing: the strings that round brackets slice, with the fewest subscripts that do so. */
  readonly slicedStrings?: ReadonlyMap<string, number>;
}
