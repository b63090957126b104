// Conversations that are known by their shape alone: under any key, at any depth, with any names for speaker and text.
import { best, grouped, sum, unique } from '../../core/lists';
import { meaningOf, normalName } from '../columns/names';
import { textOf } from '../rows/cell-values';
import { columnsOf, isRecord, valueAt, type Fields, type TableRow } from '../table';
import { conversationOf, noMessages } from './chat-log';
import { readConversations, type Conversation } from './conversations';
import type { Format } from './format';
import type { Message } from './message';
import { chatIn, historyOf } from './messages';
import { roleNamed } from './roles';
import { chatOrBranchIn } from './trees';
import { unpacked } from './values';

const SEARCH_DEPTH = 5;
const LABELLED = /^\W{0,3}(\p{L}+)\W{0,3}:[*\s]*([^]*)$/u;

const isIndex = (key: string): boolean => /^\d{1,4}$/.test(key);

interface Found {
  path: string[];
  /** The records around it, the nearest last. */
  holders: Fields[];
  messages: Message[];
}

const isDialogue = (messages: Message[] | undefined): boolean =>
  ['user', 'assistant'].every((role) => messages?.some((one) => one.role === role && one.text));

/** Entries in which some key holds the speaker, and the longest holds the text. */
function byValues(entries: Fields[]): Fields[] | undefined {
  const keys = Object.keys(entries[0] ?? {});
  const textAt = (entry: Fields, key: string): string => (typeof entry[key] === 'string' ? entry[key] : '');
  const speaker = keys.find(
    (key) => entries.filter((entry) => roleNamed(textAt(entry, key))).length > entries.length / 2,
  );
  const others = keys.filter((key) => key !== speaker);
  const wordsUnder = (key: string): number =>
    sum(entries.map((entry) => textAt(entry, key).match(/\p{L}(?=\s|$)|\p{sc=Han}/gu)?.length ?? 0));
  const worded = others.filter(wordsUnder);
  const text = worded.length
    ? best(worded, wordsUnder)
    : others.find((key) => entries.every((entry) => textOf(entry[key]) && typeof entry[key] === 'object'));
  if (text === undefined) return undefined;
  return entries.map((entry) => ({ ...entry, ...(speaker && { role: entry[speaker] }), content: entry[text] }));
}

/** Entries such as `{"user": "…", "bot": "…"}`. The reply keeps the entry's other keys. */
const byKeys = (entries: Fields[]): unknown[] =>
  entries.flatMap((entry) => {
    const turns = Object.entries(entry).flatMap(([key, content]) => {
      const role = roleNamed(normalName(key).replace(/(?:msg|text|input|query|question|reply|response|answer)$/, ''));
      return role && typeof content === 'string' && normalName(key) !== 'model' ? [{ role, content }] : [];
    });
    const [asked, replied] = ['user', 'assistant'].map((role) => turns.find((turn) => turn.role === role));
    return asked || replied ? [asked ?? [], replied ? { ...entry, ...replied } : []].flat() : [entry];
  });

/** Events, of which a few are what was said. The others hold no text where those do, and are named as left out. */
function amongEvents(entries: Fields[]): unknown[] | undefined {
  const said = entries.filter((entry) => Object.values(entry).some((one) => typeof one === 'string' && roleNamed(one)));
  const messages = new Map(byValues(said)?.map((message, index) => [said[index], message]));
  const [first] = messages.values();
  const textKey = first && Object.keys(first).find((key) => first[key] === first.content);
  if (!textKey || entries.some((entry) => !messages.has(entry) && entry[textKey])) return undefined;
  return entries.map((entry) => (messages.has(entry) ? { ...messages.get(entry), type: 'message' } : entry));
}

/** Lines such as "User: …". */
const byLabels = (lines: string[]): unknown[] =>
  lines.map((line) => {
    const [, role, content] = LABELLED.exec(line) ?? [];
    return role ? { role, content } : line;
  });

/** A text in which each turn opens a line with its speaker. Beside an answer or passages, it is a part of that row. */
function transcriptIn(text: string, holder: Fields = {}): Message[] | undefined {
  const opensTurn = (line: string): boolean => roleNamed(LABELLED.exec(line.slice(0, 40))?.[1]) !== undefined;
  const isJudged = (key: string): boolean => /^(?:answer|contexts)$/.test(meaningOf(key)?.target ?? '');
  if (!opensTurn(text.trimStart()) || Object.keys(holder).some(isJudged)) return undefined;
  const turns: string[][] = [];
  for (const line of text.trim().split(/\r?\n/)) {
    if (opensTurn(line)) turns.push([]);
    turns.at(-1)?.push(line);
  }
  return [chatIn(byLabels(turns.map((lines) => lines.join('\n'))))].find(isDialogue);
}

/** A chat in the usual form is taken even if it has no reply, so that it can be named. */
function chatAt(value: unknown, key: string, holder?: Fields): Message[] | undefined {
  if (typeof value === 'string') return transcriptIn(value, holder);
  const usual = chatOrBranchIn(value, holder);
  if (isDialogue(usual)) return usual;
  if (!Array.isArray(value)) return undefined;
  if (usual?.some(({ role, text }) => role === 'user' && text)) return usual;
  // Under any other name, pairs of texts are a table.
  if (value.every(Array.isArray) && meaningOf(key)?.target === 'history') return historyOf(value);
  if (value.every((item) => typeof item === 'string')) return [chatIn(byLabels(value))].find(isDialogue);
  return value.every(isRecord)
    ? [byValues, byKeys, amongEvents].map((recast) => chatIn(recast(value))).find(isDialogue)
    : undefined;
}

function chatsUnder(given: unknown, path: string[], holders: Fields[]): Found[] {
  const value = unpacked(given);
  const messages = chatAt(value, path.at(-1) ?? '', holders.at(-1));
  if (messages) return [{ path, holders, messages }];
  if (typeof value !== 'object' || value === null || path.length >= SEARCH_DEPTH) return [];
  const around = isRecord(value) ? [...holders, value] : holders;
  return Object.entries(value).flatMap(([key, inner]) => chatsUnder(inner, [...path, key], around));
}

/** Whether two chats stand side by side, under different names. */
function areSiblings({ path }: Found, other: Found): boolean {
  const differing = path.filter((key, step) => key !== other.path[step]);
  const [name = '', second] = differing;
  return path.length === other.path.length && second === undefined && !isIndex(name) && !meaningOf(name);
}

/** A record may hold one chat many times: as a tree and as a list, or as it stood at each step. */
function chatsIn(record: Fields): Found[] {
  const all = chatsUnder(record, [], []);
  const first = all.find(({ messages }) => isDialogue(messages));
  if (!first) return [];
  const repeats = new Set<Found>();
  for (const alike of grouped(all, ({ messages }) => messages.find(({ role }) => role === 'user')?.text).values()) {
    const longest = best(alike, ({ messages }) => messages.length);
    for (const chat of alike) {
      const isBeginning = chat.messages.every(({ text }, index) => text === longest.messages[index]?.text);
      if (chat !== longest && isBeginning && !areSiblings(chat, longest)) repeats.add(chat);
    }
  }
  return all.filter(
    (chat) => !repeats.has(chat) && (isDialogue(chat.messages) || chat.path.length === first.path.length),
  );
}

/** A record with a question of its own is a row already, if it has an answer too or its chat only leads up to that question. */
function isRow(record: Fields, chats: Found[]): boolean {
  const textsFor = (target: string): string[] =>
    columnsOf([record]).flatMap((column) => {
      const [value, name = ''] = [valueAt(record, column), column.path.at(-1)];
      return column.path.length < 3 && typeof value === 'string' && value && meaningOf(name)?.target === target
        ? [value]
        : [];
    });
  const [question] = textsFor('question');
  const isAsked = chats.some(({ messages }) => messages.some(({ text }) => text.includes(question?.trim() ?? '')));
  return question !== undefined && (textsFor('answer').length > 0 || !isAsked);
}

const plainValues = (record: Fields): Fields =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => typeof unpacked(value) !== 'object'));

function conversationsOf({ line, cells }: TableRow): Conversation[] {
  const chats = chatsIn(cells);
  const [first] = chats;
  if (first && chats.length === 1)
    return [conversationOf({ line, cells }, { path: first.path[0] ?? '', messages: first.messages })];
  // Each of several is named by where it stands, and takes the single values around it as columns.
  const differs = (_: string, step: number): boolean => chats.some(({ path }) => path[step] !== first?.path[step]);
  const steps = new Set(first?.path.flatMap((key, step) => (differs(key, step) ? [step] : [])));
  const values = new Map(
    unique(chats.flatMap(({ holders }) => holders)).map((holder) => [holder, plainValues(holder)]),
  );
  return chats.map(({ path, holders, messages }) => {
    const around = Object.fromEntries(holders.flatMap((holder) => Object.entries(values.get(holder) ?? {})));
    const conversation = conversationOf({ line, cells: around }, { path: '', messages });
    const name = path.filter((key, step) => steps.has(step) && !isIndex(key) && key !== 'messages').join('.');
    return { ...conversation, id: conversation.id ?? (name || undefined) };
  });
}

export const unlistedChats: Format = {
  name: 'a chat log',
  accepts(record) {
    const chats = chatsIn(record);
    return chats.length > 0 && !isRow(record, chats);
  },
  read(records) {
    const found = records.map(conversationsOf);
    const reading = readConversations(found.flat());
    return {
      ...reading,
      rows: [...reading.rows, ...records.filter((_, index) => !found[index]?.length).map(noMessages)],
    };
  },
};
