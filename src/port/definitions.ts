import { allNodes, isVariable } from '../analysis/nodes.ts';
import { printStatement } from '../syntax/print.ts';
import type { AnyNode, Def, Expression, Line, StatementOf, UserCall, Variable } from '../syntax/tree.ts';
import { code, jump, number, remark, string } from './build.ts';
import { type Context, Unportable } from './context.ts';
import { stored } from './routines.ts';
import { widthOf } from './rows.ts';

/** How a function is ported: as the target's own `DEF`, or else as a subroutine with these locals. */
type Form = Def | Map<string, Variable>;

/** The steps of a function, if it has any of its own. */
function stepsOf(name: string, { flow }: Context): number[] {
  const entry = flow.code.definitions.get(name)?.entry;
  const over = entry === undefined ? undefined : flow.steps[entry - 1].operation;
  if (entry === undefined || over?.kind !== 'jump') return [];
  return flow.steps.slice(entry, Math.max(entry, over.to)).map(({ index }) => index);
}

function nodesOf(name: string, context: Context): AnyNode[] {
  const { steps, code } = context.flow;
  const body = code.definitions.get(name)?.def.body;
  return allNodes(body ? [body] : stepsOf(name, context).map((index) => steps[index].operation));
}

/** The functions that a function calls, directly or not. */
function calleesOf(name: string, context: Context): Set<string> {
  const direct = (caller: string): string[] =>
    nodesOf(caller, context).flatMap((node) => (node.kind === 'fn' ? node.name : []));
  const reached = new Set(direct(name));
  for (const callee of reached) for (const next of direct(callee)) reached.add(next);
  return reached;
}

/** Whether working out an expression looks at a variable, if only in a function that it calls. */
export function usesVariable(expression: Expression, name: string, context: Context): boolean {
  const nodes = allNodes([expression]);
  const callees = nodes.flatMap((node) => (node.kind === 'fn' ? [node.name, ...calleesOf(node.name, context)] : []));
  const isFree = (callee: string): boolean =>
    !context.flow.code.definitions.get(callee)?.def.parameters.some((parameter) => parameter.name === name);
  const inCallees = callees.filter(isFree).flatMap((callee) => nodesOf(callee, context));
  return [...nodes, ...inCallees].some((node) => isVariable(node, name));
}

/** A parameter hides its namesake from all that the function calls. One with a new name would not. */
function refuseSharedParameters({ name, parameters }: Def, context: Context): void {
  const { flow } = context;
  const callees = [...calleesOf(name, context)];
  const gosubs = [name, ...callees]
    .flatMap((caller) => stepsOf(caller, context))
    .filter((index) => flow.steps[index].operation.kind !== 'invoke');
  const entries = gosubs.flatMap((index) => flow.calls(index));
  const subroutines = flow.reach(entries, (index) => flow.onward(index));
  for (const parameter of parameters) {
    const isIt = (node: AnyNode): boolean => isVariable(node, parameter.name);
    const sees = (callee: string): boolean =>
      nodesOf(callee, context).some(isIt) && !flow.code.definitions.get(callee)?.def.parameters.some(isIt);
    if (callees.some(sees) || [...subroutines].some((index) => flow.nodesAt(index).some(isIt))) {
      throw new Unportable(`${name} calls something that uses its parameter ${parameter.name}`);
    }
  }
}

/** The target's functions take one number and give one, in a single expression. */
function asFormula(def: Def, body: Expression, context: Context): Def | undefined {
  const { parameters, type } = def;
  if (parameters.length > 1 || [def, ...parameters].some((named) => named.type === 'string')) return undefined;
  const parameter =
    parameters[0]?.type === 'number' ? context.renamed(parameters[0]) : context.names.spare('parameter');
  context.scope = { def, locals: new Map(parameters.map(({ name }) => [name, parameter])) };
  const [needs, ported] = context.collect(() => stored(body, type, context));
  const formula: Def = { ...context.renamed(def), kind: 'def', parameters: [parameter], body: ported };
  return needs.length === 0 && printStatement(formula).length <= widthOf(context.target) ? formula : undefined;
}

function chooseForm(def: Def, context: Context): Form {
  const { name, body } = def;
  if (calleesOf(name, context).has(name))
    throw new Unportable(`${name} calls itself, and there are no local variables`);
  if (body?.kind === 'unparsed') throw new Unportable(`The definition of ${name} does not parse`);
  const formula = body && asFormula(def, body, context);
  if (!formula || def.parameters[0]?.type === 'integer') refuseSharedParameters(def, context);
  if (formula) return formula;
  const spare = (local: string): Variable => context.names.spare(`${name} local ${local}`);
  const locals = new Map([...def.parameters, def].map((local) => [local.name, spare(local.name)]));
  if (!body) return locals;
  context.scope = { def, locals };
  const [needs, result] = context.collect(() => stored(body, def.type, context));
  context.epilogue.push(context.label(def), remark(name), ...needs, ...code`${spare(name)}=${result}:RETURN`);
  return locals;
}

/** A call may come first, so this ports a part of another line in the middle of the current one. */
function formOf(def: Def, context: Context): Form {
  const { scope, temporaries, line } = context;
  Object.assign(context, { temporaries: 0, line: context.flow.code.definitions.get(def.name)?.line as Line });
  try {
    return context.once(def, () => chooseForm(def, context));
  } finally {
    Object.assign(context, { scope, temporaries, line });
  }
}

export function portUserCall(call: UserCall, context: Context): Expression {
  const { name, args, type } = call;
  const resultSoFar = args.length === 0 && context.scope?.locals.get(name);
  if (resultSoFar) return resultSoFar;
  const def = context.flow.code.definitions.get(name)?.def;
  if (def?.parameters.length !== args.length) throw new Unportable(`No DEF fits this call of ${name}`);
  const form = formOf(def, context);
  const values = args.map((argument, at) => stored(argument, def.parameters[at].type, context));
  if (!(form instanceof Map)) {
    if (args.length === 0) context.note(`${name} gets an argument, which every function needs`);
    return { ...context.renamed(call), kind: 'fn', args: [values[0] ?? number(0)] };
  }
  context.note(`${name} becomes a subroutine`);
  const [result, ...parameters] = [def, ...def.parameters].map((local) => form.get(local.name) as Variable);
  context.emit(...parameters.map((parameter, at) => code`${parameter}=${values[at]}`));
  if (!def.body) context.emit(code`${result}=${type === 'string' ? string('') : 0}`);
  context.emit(code`GOSUB ${context.label(def)}`);
  return context.keep(result);
}

/** On the target a `DEF` holds only once it has run. */
export function portDefinition(def: Def, context: Context): void {
  const { flow, step } = context;
  if (flow.code.definitions.get(def.name)?.def !== def) {
    if (!def.body) throw new Unportable(`${def.name} is defined twice`);
    return context.note(`a second DEF of ${def.name} goes, since the first holds`);
  }
  const form = formOf(def, context);
  if (form instanceof Map) {
    context.note(`${def.name} becomes a subroutine`);
    if (def.body) return;
    if (stepsOf(def.name, context).length === 0) throw new Unportable(`No FNEND ends ${def.name}`);
    context.scope = { def, locals: form };
    return context.emit(jump(context.label(def.name)), context.label(def));
  }
  const calls = (index: number): boolean =>
    flow.nodesAt(index).some((node) => node.kind === 'fn' && node.name === def.name);
  if (!flow.leads([0], calls, (index) => index === step)) return context.emit(form);
  context.note(`DEF ${def.name} moves to the start, to run before any call`);
  context.prologue.push(form);
}

export function portFunctionEnd(statement: StatementOf<'fnend'>, context: Context): void {
  const name = context.scope?.def.name;
  if (!name) throw new Unportable('This FNEND ends no function that can be ported');
  context.note('FNEND becomes RETURN');
  context.emit(code`RETURN`);
  if (context.flow.stepsOf(statement)[0]?.index !== stepsOf(name, context).at(-1)) return;
  context.emit(context.label(name));
  context.scope = undefined;
}
