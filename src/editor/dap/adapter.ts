import { PassThrough } from 'node:stream';
import { BreakpointEvent, DebugSession, InitializedEvent, InvalidatedEvent, Response } from '@vscode/debugadapter';
import type { DebugProtocol as Dap } from '@vscode/debugprotocol';
import { excerpt, visible } from '../../listing/listing.ts';
import { CommandError } from '../../session/index.ts';
import type { Input } from '../../web/player/protocol.ts';
import { readMessages } from '../messages.ts';
import { type Launch, PLAYER } from '../protocol.ts';
import { type Disk, load } from './launch.ts';
import { describeWatch, setBreakpoints, setWatches, type Wanted } from './points.ts';
import { Run, THREAD } from './run.ts';
import { stackTrace } from './stack.ts';
import * as steps from './steps.ts';

const CAPABILITIES: Dap.Capabilities = {
  supportsConfigurationDoneRequest: true,
  supportsConditionalBreakpoints: true,
  supportsDataBreakpoints: true,
  supportsDataBreakpointBytes: true,
  supportsStepBack: true,
  supportsSteppingGranularity: true,
  supportsEvaluateForHovers: true,
  supportsSetVariable: true,
  supportsSetExpression: true,
  supportsExceptionInfoRequest: true,
  supportsDelayedStackTraceLoading: true,
  supportsTerminateRequest: true,
  supportsANSIStyling: true,
  exceptionBreakpointFilters: [{ filter: 'error', label: 'BASIC errors', default: true }],
};

type Stepping = Pick<Dap.NextArguments, 'granularity'>;

/** Each request's handler takes its arguments, and gives the body of its response. */
type Handlers = Readonly<Record<string, (args: never) => unknown>>;

class Adapter extends DebugSession {
  private launched?: Run;
  private isConfigured = false;
  private stopsOnError = true;
  private lastBreakpointId = 0;
  /** An editor may set breakpoints before it launches. By their file, they wait here. */
  private readonly early = new Map<string, { source: Dap.Source; wanted: Wanted[] }>();

  private readonly handlers: Handlers = {
    launch: (args: Launch) => this.launch(args),
    configurationDone: () => this.configurationDone(),
    terminate: () => this.launched?.end(),
    disconnect: () => {
      this.launched?.end();
      this.shutdown();
    },
    setBreakpoints: (args: Dap.SetBreakpointsArguments) => ({ breakpoints: this.setBreakpoints(args) }),
    setExceptionBreakpoints: ({ filters }: Dap.SetExceptionBreakpointsArguments) => {
      this.stopsOnError = filters.length > 0;
      if (this.launched) this.launched.stopsOnError = this.stopsOnError;
    },
    dataBreakpointInfo: (args: Dap.DataBreakpointInfoArguments) => describeWatch(this.run, args),
    setDataBreakpoints: ({ breakpoints }: Dap.SetDataBreakpointsArguments) => ({
      breakpoints: this.launched || breakpoints.length > 0 ? setWatches(this.run, breakpoints) : [],
    }),
    continue: () => {
      this.run.forward((session) => session.run(), true);
      return { allThreadsContinued: true };
    },
    next: ({ granularity = 'line' }: Stepping) =>
      this.run.forward((session) => steps.stepOver(session, granularity === 'line')),
    stepIn: ({ granularity }: Stepping) =>
      this.run.forward((session) => steps.stepInto(session, granularity === 'line')),
    stepOut: () => this.run.forward(steps.stepOut),
    stepBack: ({ granularity }: Stepping) =>
      this.run.backward((session) => steps.stepBack(session, granularity === 'line')),
    reverseContinue: () => this.run.backward(steps.reverse),
    pause: () => this.run.pause(),
    threads: () => ({ threads: [{ id: THREAD, name: this.launched?.session.dialect.title ?? 'BASIC' }] }),
    stackTrace: (args: Dap.StackTraceArguments) => {
      const { stackFrames, totalFrames } = stackTrace(this.run, args);
      return { stackFrames: stackFrames.map((frame) => this.forClient(frame)), totalFrames };
    },
    source: ({ source, sourceReference }: Dap.SourceArguments) => {
      const found = this.run.sources[(source?.sourceReference ?? sourceReference) - 1];
      if (!found) throw new CommandError('There is no such source');
      return { content: found.text };
    },
    scopes: () => ({ scopes: this.run.variables.scopes() }),
    variables: (args: Dap.VariablesArguments) => ({ variables: this.run.variables.children(args) }),
    setVariable: ({ name, value }: Dap.SetVariableArguments) => ({ value: this.run.assign(`${name}=${value}`) }),
    setExpression: ({ expression, value }: Dap.SetExpressionArguments) => ({
      value: this.run.assign(`${expression}=${value}`),
    }),
    [PLAYER]: (input: Input) => this.run.panel?.receive(input),
    evaluate: (args: Dap.EvaluateArguments) => this.evaluate(args),
    exceptionInfo: () => {
      const { session } = this.run;
      if (!session.failure) throw new CommandError('The program has not failed');
      const exceptionId = session.dialect.messages.fault(session.failure.fault.code, session.failure.line?.number);
      return { exceptionId, description: visible(this.run.describeFailure().join('\n')), breakMode: 'unhandled' };
    },
  };

  constructor(private readonly disk: Disk) {
    super();
    this.setDebuggerLinesStartAt1(true);
    this.setDebuggerColumnsStartAt1(true);
  }

  listen(): void {
    const refuse = (request: Record<string, unknown>, cause: string): void =>
      this.fail(
        new Response({ type: 'request', seq: Number(request.seq) || 0, command: String(request.command ?? '') }),
        cause,
      );
    // The library writes the messages, and reads none.
    this.start(new PassThrough(), process.stdout);
    readMessages(process.stdin, {
      malformed: (cause) => refuse({}, cause),
      message: (message) => {
        const { type, seq, command, arguments: args } = message;
        if (type === 'request' && typeof seq === 'number' && typeof command === 'string')
          this.dispatchRequest({ type, seq, command, arguments: args ?? {} });
        else if (type !== 'response')
          refuse(message, 'The message is no request: it needs a type, a seq and a command.');
      },
    });
  }

  protected override dispatchRequest(request: Dap.Request): void {
    const { command, arguments: args } = request;
    if (command === 'initialize')
      return super.dispatchRequest({ ...request, arguments: { pathFormat: 'path', ...args } });
    const response: Dap.Response = new Response(request);
    try {
      if (!Object.hasOwn(this.handlers, command))
        throw new CommandError(`The request "${excerpt(command)}" is not supported`);
      response.body = this.handlers[command](args as never);
      this.sendResponse(response);
    } catch (error) {
      const { message } = error as Error;
      this.fail(
        response,
        error instanceof TypeError ? `The arguments of ${command} are malformed: ${message}` : message,
      );
    }
  }

  protected override initializeRequest(response: Dap.InitializeResponse): void {
    this.sendResponse({ ...response, body: CAPABILITIES });
    this.sendEvent(new InitializedEvent());
  }

  private get run(): Run {
    if (!this.launched) throw new CommandError('No program has been launched');
    return this.launched;
  }

  /** The library's own way would read braces in the message as placeholders. */
  private fail(response: Dap.Response, message: string): void {
    this.sendResponse({ ...response, success: false, message: visible(message) });
  }

  /** Rows and columns, as this client counts them. */
  private forClient<Place extends Partial<Pick<Dap.StackFrame, 'line' | 'column' | 'endLine' | 'endColumn'>>>(
    place: Place,
  ): Place {
    const row = (line?: number): number | undefined => line && this.convertDebuggerLineToClient(line);
    const column = (at?: number): number | undefined => at && this.convertDebuggerColumnToClient(at);
    return {
      ...place,
      line: row(place.line),
      endLine: row(place.endLine),
      column: column(place.column),
      endColumn: column(place.endColumn),
    };
  }

  private launch(args: Launch): void {
    if (this.launched) throw new CommandError('A program has been launched already');
    const run = new Run(load(args, this.disk), args, (event) => this.sendEvent(event));
    run.stopsOnError = this.stopsOnError;
    this.launched = run;
    for (const { source, wanted } of args.noDebug ? [] : this.early.values()) {
      for (const breakpoint of setBreakpoints(run, source, wanted))
        this.sendEvent(new BreakpointEvent('changed', this.forClient(breakpoint)));
    }
    if (this.isConfigured) queueMicrotask(() => run.start());
  }

  private configurationDone(): void {
    const { launched, isConfigured } = this;
    if (launched && !isConfigured) queueMicrotask(() => launched.start());
    this.isConfigured = true;
  }

  private setBreakpoints({ source, breakpoints = [] }: Dap.SetBreakpointsArguments): Dap.Breakpoint[] {
    const wanted = breakpoints.map(({ line, condition }) => ({
      id: ++this.lastBreakpointId,
      row: this.convertClientLineToDebugger(line),
      condition,
    }));
    if (this.launched && !this.launched.launch.noDebug)
      return setBreakpoints(this.launched, source, wanted).map((each) => this.forClient(each));
    this.early.set(String(source.path), { source, wanted });
    return wanted.map(({ id }) => ({ id, verified: false, reason: 'pending' }));
  }

  /** In the debug console, a line goes to the program while that runs, and at any time after `>`. */
  private evaluate({ expression, context }: Dap.EvaluateArguments): Dap.EvaluateResponse['body'] {
    const { run } = this;
    const isTyped = context === 'repl';
    if (isTyped && (run.isMoving || expression.startsWith('>'))) {
      run.terminal.typeLine(expression.replace(/^>/, ''));
      return { result: '', variablesReference: 0 };
    }
    if (isTyped && /^(?:LET|SET) .*=/i.test(expression)) {
      const result = run.assign(expression.slice('LET '.length));
      this.sendEvent(new InvalidatedEvent(['variables']));
      return { result, variablesReference: 0 };
    }
    const reading = run.session.inspector.read(expression.replace(/^(?:\?|PRINT )/i, '').trim());
    const { value, variablesReference, indexedVariables } = run.variables.describe(reading);
    return { result: value, variablesReference, indexedVariables };
  }
}

/** Runs the debug adapter on standard input and output. */
export function serveDebugger(disk: Disk): void {
  new Adapter(disk).listen();
}
