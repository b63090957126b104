// Turns one conversation's messages into rows.
import { callText, LOST_RESULT, type ToolCall, type Turn } from '../../core/conversation';
import type { Fields } from '../table';
import { withoutId, type LoggedCall } from './calls';
import type { Message } from './message';
import type { Returned } from './parts';
import { passagesOfResult, type Passage } from './passages';
import { Recall } from './recall';
import type { Outcome } from './results';
import { UnreadSources } from './unread-sources';
import { filled } from './values';

/** How many of the calls that earlier rows made for the same question a row lists again. */
const REPEATED_CALLS = 20;

export interface ThreadRow {
  question?: string;
  answer?: string;
  history: Turn[];
  passages: Passage[];
  carried: number;
  calls: ToolCall[];
  /** Those of `calls` that were made for an earlier row. */
  repeated: Set<ToolCall>;
  cells: Fields;
}

const textOfTurn = ({ content, tool_calls = [] }: Turn): string =>
  [content, ...tool_calls.map((call) => `${callText(call)} ${call.result ?? ''}`)].join(' ');

export class Thread {
  readonly rows: ThreadRow[] = [];
  /** Every call so far. A call's result is filled in when it comes. */
  readonly calls: ToolCall[] = [];
  /** The name of each part that was left out. */
  readonly leftOut: string[] = [];
  readonly unread = new UnreadSources();
  private readonly turns = new Recall<Turn>();
  private readonly found = new Recall<Passage>();
  private readonly foundTexts = new Set<string>();
  private readonly byId = new Map<string, ToolCall>();
  private system?: Turn;
  private question?: Turn;
  /** Since the user last spoke. */
  private exchange = { passages: new Map<string, Passage>(), firstCall: 0 };
  /** Where the calls begin that no turn holds yet. */
  private firstNewCall = 0;
  /** The calls made since the last result or question. */
  private awaited: ToolCall[] = [];
  private hasHadResult = false;

  get wasCut(): boolean {
    return this.turns.wasCut || this.found.wasCut;
  }

  /** The calls that were made after the assistant's last words. */
  get looseCalls(): ToolCall[] {
    return this.calls.slice(this.firstNewCall);
  }

  private retrieve(passages: Passage[]): void {
    for (const passage of passages)
      if (!this.exchange.passages.has(passage.text)) this.exchange.passages.set(passage.text, passage);
  }

  private take({ result = '', passages, unread = [] }: Outcome): void {
    this.retrieve(passages ?? passagesOfResult(result));
    this.unread.add(unread);
    for (const name of unread) if (name !== LOST_RESULT) this.leftOut.push(name);
  }

  private call(logged: LoggedCall): ToolCall {
    const call = withoutId(logged);
    this.calls.push(call);
    if (logged.id) this.byId.set(logged.id, call);
    this.take(logged);
    if (logged.result === undefined && !logged.passages) this.unread.expect(call);
    return call;
  }

  /** A result goes to the call that it names, or else to the first that waits for one. */
  private takeResult(returned: Returned): void {
    const { id = '', name, result = '', failed } = returned;
    const waits = (one: ToolCall): boolean => one.result === undefined;
    const call =
      this.byId.get(id) ?? this.awaited.find((one) => waits(one) && one.name === name) ?? this.awaited.find(waits);
    this.hasHadResult = true;
    const outcome = { result, ...(failed && { failed }) };
    if (call) Object.assign(call, outcome);
    else if (name) this.call({ name, ...outcome, passages: [] });
    this.take(returned);
  }

  private remember(content: string): void {
    const tool_calls = this.looseCalls;
    const turn: Turn = { role: 'assistant', content, ...(tool_calls.length > 0 && { tool_calls }) };
    if (content || tool_calls.length) this.turns.add(turn, textOfTurn(turn));
    this.firstNewCall = this.calls.length;
  }

  private carryOver(passages: Iterable<Passage>): void {
    for (const passage of passages) {
      if (!this.foundTexts.has(passage.text)) this.found.add(passage, passage.text);
      this.foundTexts.add(passage.text);
      this.exchange.passages.delete(passage.text);
    }
  }

  /** System messages in a row are one prompt; a later one takes its place. */
  private instruct(text: string): void {
    const isOpening = this.system && !this.question;
    this.system = { role: 'system', content: isOpening ? `${this.system?.content}\n\n${text}` : text };
  }

  private ask(text: string): void {
    this.remember('');
    this.awaited = [];
    this.carryOver([...this.exchange.passages.values()]);
    this.exchange = { passages: new Map(), firstCall: this.calls.length };
    this.unread.beginExchange();
    this.question = { role: 'user', content: text };
    if (text) this.turns.add(this.question, text);
  }

  /** Makes a row of the conversation as it stands. `wasShown` tells which passages of earlier turns the model still saw. */
  reply(answer: string | undefined, cells: Fields = {}, wasShown?: (passage: string) => boolean): void {
    const [question, { passages, firstCall }] = [this.question?.content, this.exchange];
    const topic = `${question} ${answer}`;
    const carried = this.found.about(topic).filter(({ text }) => !passages.has(text) && (wasShown?.(text) ?? true));
    const repeated = this.calls.slice(Math.max(firstCall, this.firstNewCall - REPEATED_CALLS), this.firstNewCall);
    this.rows.push({
      ...filled({ question, answer }),
      history: [this.system ?? [], this.turns.about(topic).filter((turn) => turn !== this.question)].flat(),
      passages: [...passages.values(), ...carried.reverse()],
      carried: carried.length,
      calls: [...repeated, ...this.looseCalls],
      repeated: new Set(repeated),
      cells,
    });
    this.unread.endRow(passages.size > 0);
    this.remember(answer ?? '');
    this.carryOver([...passages.values()].slice(0, -REPEATED_CALLS));
  }

  /** `isPast` is for a message that only leads up to the reply that is judged. */
  add(message: Message, isPast = false): void {
    const { role, text, calls, passages = [], unread = [], leftOut = [], returned, cells } = message;
    if (role === 'system' && text) this.instruct(text);
    // A picture with no words begins a turn too.
    if (role === 'user' && (text || unread.length)) this.ask(text);
    this.retrieve(passages);
    this.unread.hear(message);
    for (const name of leftOut) this.leftOut.push(name);
    if (returned) this.takeResult(returned);
    if (role !== 'assistant') return;
    const made = calls.map((call) => this.call(call));
    if (made.length && this.hasHadResult) [this.awaited, this.hasHadResult] = [[], false];
    for (const call of made) this.awaited.push(call);
    if (isPast && text) this.remember(text);
    else if (!isPast && (text || cells?.reference_tool_calls)) this.reply(text || undefined, cells);
  }
}
