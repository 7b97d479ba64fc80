import { COLOUR_CODES, PI, SHIFTED } from '../control-codes.ts';
import { Editor } from '../editor.ts';
import type { Screen } from './screen.ts';

const Case = { lock: 8, unlock: 9, lower: 14, upper: 142 } as const;

/** What the VIC-20 and the C64 add to the PET's editor: colours, a change of case, and more to note in RAM. */
export class ColourEditor extends Editor<Screen> {
  constructor(
    screen: Screen,
    private readonly chips: { lowerCase: boolean },
  ) {
    super(screen);
  }

  override put(byte: number): void {
    this.state.lastPrinted = byte;
    this.state.readingLine = 0;
    super.put(byte);
  }

  override type(byte: number): void {
    this.state.pushesDown = 1;
    this.put(byte);
  }

  override takeLine(): string {
    this.state.inputEnd = this.lineEnd();
    this.state.pushesDown = 0;
    return super.takeLine();
  }

  /** Unlike the PET, these machines print 96-127 as graphics. */
  protected override codeOf(byte: number): number {
    if (byte === PI) return 94;
    if (byte >= SHIFTED) return (byte & 127) | 64;
    return byte >= 96 ? byte - 32 : byte & 63;
  }

  protected override obey(control: number): void {
    const { state } = this;
    const colour = COLOUR_CODES.indexOf(control);
    if (colour >= 0 && colour < this.screen.layout.colourCodes) state.colour = colour;
    else if (control === Case.lower || control === Case.upper) this.chips.lowerCase = control === Case.lower;
    else if (control === Case.lock) state.caseLock |= 128;
    else if (control === Case.unlock) state.caseLock &= 127;
    else super.obey(control);
  }
}
