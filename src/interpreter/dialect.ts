import type { Fault, FaultCode, Raise } from '../fault.ts';
import type { Charset } from '../hardware/charset.ts';
import type { Keymap } from '../hardware/keymap.ts';
import type { Listing, SourceLine } from '../listing/listing.ts';
import type { NumberSystem, Sequence } from '../numbers/system.ts';
import type { Language } from '../syntax/language.ts';
import type { Get, Input, Line, Print, PrintItem, Statement, StatementOf, ValueType } from '../syntax/tree.ts';
import type { Mismatch } from '../syntax/types.ts';
import type { Builtin, Command } from './environment.ts';
import type { Expressions } from './expressions.ts';
import type { Hardware } from './hardware.ts';
import type { Interpreter } from './interpreter.ts';
import type { Prompt } from './prompt.ts';
import type { Runtime } from './runtime.ts';
import type { Field, FieldContext } from './statements/fields.ts';
import type { Action, Operation } from './steps.ts';
import type { Task } from './stop.ts';
import type { Workspace } from './workspace.ts';

/** A language whose functions and commands have their meanings. */
export interface BoundLanguage extends Language {
  readonly functions: Readonly<Record<string, Builtin>>;
  /** Also, under its own name, what assigning to a system variable does. */
  readonly commands: Readonly<Record<string, Command>>;
}

/** A machine, as data for the one grammar and the one interpreter to consult. */
export interface Dialect extends BoundLanguage {
  readonly name: string;
  /** As in "RANDOMIZE is not PET BASIC". */
  readonly title: string;
  readonly numbers: (raise: Raise) => NumberSystem;
  readonly sequence: Sequence;
  /** Makes the machine for a run. The runtime's variables and stack exist by then, but not its program's steps. */
  readonly build: (runtime: Runtime) => Hardware;
  readonly prompt: (interpreter: Interpreter, workspace: Workspace) => Prompt;
  /** The sizes of extra memory that it can be given, in KB. */
  readonly expansions?: readonly number[];
  /** What an editor can say of it. It is built when it is asked for. */
  readonly reference?: () => Reference;
  /** Without one, its strings are plain text. */
  readonly charset?: Charset;
  /** Without one, it prints on paper. */
  readonly screen?: Screen;
  /** Where its programs start in memory. A file with these lines is written for the first, unless it came from another. */
  readonly loadAddresses?: (lines: readonly SourceLine[]) => readonly number[];
  /** What shows a listing to be for this machine. */
  readonly recognise?: (sample: Sample) => Evidence | undefined;
  /** The habits in a listing that suggest this machine, among others. They count only if no machine recognises it. */
  readonly resembles?: (sample: Sample) => string | undefined;
  /** The dialect as it is for one listing, where it bends to what the listing shows. */
  readonly adapt?: (lines: readonly SourceLine[]) => Dialect;
  /** Set if lines are compiled as they are typed. It finds the faults, syntax aside, for which a whole line is refused. */
  readonly compileErrors?: (statement: Statement) => Mismatch[];
  /** The functions and commands that parse, only to stop the program. */
  readonly unsupported?: readonly string[];
  /** Set if `port` has rules for its words. */
  readonly hasPortRules?: boolean;
  /** Set if it has the language in which those rules are written. A port keeps at most `mostLoops` loops open. */
  readonly portTarget?: { readonly mostLoops: number };
  /** Set if its listings often let a string end with the line, which saves a byte. */
  readonly leavesStringsOpen?: boolean;
  readonly rules: Rules;
  readonly limits: Limits;
  readonly messages: Messages;
}

/** A short manual of a machine. */
export interface Reference {
  /** By keyword, a sentence on what it does here. */
  readonly keywords: Readonly<Record<string, string>>;
  /** Well-known addresses, each with the last of its range. */
  readonly addresses?: readonly (readonly [first: number, last: number, meaning: string])[];
  /** The keys that a string can hold, as a listing writes them, and what each is. */
  readonly keys?: readonly (readonly [spelling: string, meaning: string])[];
}

export interface Screen {
  /** The most characters that its editor takes in a line. */
  readonly longestLine: number;
  readonly keymap: Keymap;
}

/** A listing, and the lines that are searched for signs. Of a long one, they are only the first. */
export interface Sample {
  readonly listing: Listing;
  readonly lines: readonly SourceLine[];
}

export interface Evidence {
  /** As in "it uses GET". */
  readonly reason: string;
  /** One of `WEIGHT`, perhaps with a fraction added. The heaviest evidence decides. */
  readonly weight: number;
}

/** From a sign of the family, through one of the very machine, to a file's format. */
export const WEIGHT = { family: 1, machine: 2, format: 3 } as const;

/** A machine's way of splitting `DATA` and typed answers, and of asking again. */
export interface InputRules {
  fieldAt(text: string, offset: number, type: ValueType, context: FieldContext): Field;
  input(statement: Input, build: Expressions): () => Task;
  get?(statement: Get, build: Expressions): () => Task;
}

/** A dialect's own meanings for kinds of statement, in place of the interpreter's. */
export type Meanings = {
  readonly [Kind in 'print' | 'list' | 'on-error' | 'resume']?: (
    statement: StatementOf<Kind>,
    build: Expressions,
  ) => Action;
};

export interface Rules {
  readonly meanings?: Meanings;
  /** `DIM` and `DEF` hold wherever they stand. Otherwise they are statements, and an array is made only once. */
  readonly declarations: boolean;
  /**
   * `paired`: each `NEXT` belongs to one `FOR`, and the variable keeps its last value. `forgiving`: as that, but any
   * `NEXT` of the variable will do, and the variable passes the limit. `stacked`: only the stack knows of a loop, and
   * its body runs at least once.
   */
  readonly loops: 'paired' | 'forgiving' | 'stacked';
  /** Whether `ON` with no line for its value goes on to the next statement. */
  readonly onFallsThrough: boolean;
  /** Whether `RETURN` passes over any text after the `GOSUB`'s line number. */
  readonly returnSkipsText: boolean;
  /** Whether only an element's place in the whole array is checked, and not each subscript. */
  readonly flatSubscripts: boolean;
  /** Whether strings compare as if the shorter had blanks added. */
  readonly padsStrings: boolean;
  readonly input: InputRules;
  /** Whether a file's record may run on to the next line, `'TIS` is no quotation, and `MAT INPUT` may get nothing. */
  readonly lenientInput: boolean;
  /** Whether `MAT` makes an undeclared array of any size, and takes a list on the left of a product for a row. */
  readonly lenientMatrices: boolean;
  /** The file that a statement means by a number, or undefined for the console. It may throw a `Fault`. */
  readonly channel: (number: number) => number | undefined;

  /** Whether the operands before a syntax error are worked out, so that a fault of theirs comes first. */
  readonly evaluatesBeforeFault: boolean;
  readonly zones: { readonly width: number; readonly count: number };
  /** Whether `RND` starts from a fresh seed with no `RANDOMIZE`. */
  readonly startsRandomized: (lines: readonly Line[]) => boolean;
}

export interface Limits {
  /** For the program and all its variables together. */
  readonly bytes: number;
  readonly elements: number;
  readonly stringLength: number;
  /** Set if a listing with a higher line number cannot be loaded at all. */
  readonly lineNumber?: number;
  /** In all strings together. */
  readonly characters: number;
  readonly subroutines: number;
  readonly calls: number;
  /** What each thing takes of `bytes`. */
  readonly sizes: Readonly<Record<ValueType | 'scalar' | 'array' | 'dimension', number>>;
  /** Set where loops, subroutines and expressions share the processor's own stack. */
  readonly processorStack?: ProcessorStack;
}

/** The bytes that a frame takes, and how many must be free for it. */
interface FrameSize {
  readonly bytes: number;
  readonly needs: number;
}

export interface ProcessorStack {
  /** The bytes that are free while nothing is open. */
  readonly size: number;
  readonly loop: FrameSize;
  readonly subroutine: FrameSize;
  /** The bytes that must be free to evaluate an operation, or an item of the given `PRINT`. */
  needed(node: Operation | PrintItem, runtime: Runtime, print?: Print): number;
  /** The fault that it has however many are free. */
  faultIn(node: Operation | PrintItem): Fault | undefined;
}

export interface Messages {
  /** The whole message. `line` is undefined at the prompt. */
  readonly fault: (code: FaultCode, line: number | undefined) => string;
  readonly stop: (line: number | undefined) => string;
  /** Whether a message always starts a new line, and leaves its own line open. */
  readonly opensLine: boolean;
  /** Faults after which the program goes on. */
  readonly warnings: readonly FaultCode[];
  /** What `ERR` holds for each fault that `ON ERROR GOTO` can trap. */
  readonly numbers: Readonly<Partial<Record<FaultCode, number>>>;
  readonly ready: string;
  /** What `LIST` prints before a line's number. */
  readonly beforeListedLine?: string;
}

export const ROOMY: Limits = {
  bytes: Infinity,
  elements: 16_000_000,
  stringLength: 1_000_000,
  characters: 256_000_000,
  subroutines: 100_000,
  calls: 1000,
  sizes: { scalar: 0, array: 0, dimension: 0, number: 0, integer: 0, string: 0 },
};
