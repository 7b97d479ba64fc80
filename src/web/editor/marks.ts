import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, GutterMarker, gutter, keymap } from '@codemirror/view';
import { Nearby } from './nearby.ts';

/** Lights the statement that runs next, or the one that failed. */
export const light = StateEffect.define<{ from: number; to: number; isFault: boolean } | undefined>();

const lit = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const effect = effects.findLast((each) => each.is(light));
    if (!effect) return marks.map(changes);
    if (!effect.value) return Decoration.none;
    const { from, to, isFault } = effect.value;
    const row = Decoration.line({ class: isFault ? 'lit-row fault' : 'lit-row' }).range(newDoc.lineAt(from).from);
    return Decoration.set([row, ...(to > from ? [Decoration.mark({ class: 'lit' }).range(from, to)] : [])], true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

const DOT = new (class extends GutterMarker {
  override elementClass = 'breakpoint';
})();

const toggle = StateEffect.define<number>();

/** Each stands at the start of its line, and so follows the line through edits and renumbering. */
export const breakpoints = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(old, { effects, changes, newDoc, docChanged }) {
    const starts = new Set(placesOf(old).map((at) => newDoc.lineAt(changes.mapPos(at, 1)).from));
    const toggles = effects.filter((effect) => effect.is(toggle));
    for (const { value } of toggles) if (!starts.delete(value)) starts.add(value);
    if (toggles.length === 0 && (!docChanged || starts.size === 0)) return old;
    const dots = [...starts].map((at) => DOT.range(at));
    return RangeSet.of(dots, true);
  },
});

function placesOf(markers: RangeSet<GutterMarker>): number[] {
  const places: number[] = [];
  for (const cursor = markers.iter(); cursor.value; cursor.next()) places.push(cursor.from);
  return places;
}

export function breakpointLines(state: EditorState): { number: number; from: number }[] {
  return placesOf(state.field(breakpoints)).flatMap((from) => {
    const { line } = new Nearby(state, from);
    return line ? { number: line.number, from } : [];
  });
}

export function toggleBreakpoint(view: EditorView, at: number): boolean {
  const { from } = view.state.doc.lineAt(at);
  const start = placesOf(view.state.field(breakpoints)).includes(from) ? from : new Nearby(view.state, at).line?.from;
  if (start !== undefined) view.dispatch({ effects: toggle.of(start) });
  return true;
}

export const marks: Extension = [
  lit,
  breakpoints,
  gutter({
    class: 'breakpoints',
    renderEmptyElements: true,
    markers: ({ state }) => state.field(breakpoints),
    domEventHandlers: { click: (view, { from }) => toggleBreakpoint(view, from) },
  }),
  keymap.of([{ key: 'F9', run: (view) => toggleBreakpoint(view, view.state.selection.main.head) }]),
];
