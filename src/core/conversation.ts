export interface ToolCall {
  name: string;
  arguments?: unknown;
  /** What the tool gave back, as text. */
  result?: string;
  /** Set when the log marks the call as failed. A result may also say so itself. */
  failed?: boolean;
  /** Set when the call was made in an earlier turn, and is listed again. */
  earlier?: boolean;
  /** Set when the result is no source itself, since the row's passages hold as much of it as the model was shown. */
  sifted?: boolean;
}

export interface Turn {
  role: 'system' | 'user' | 'assistant';
  content: string;
  tool_calls?: ToolCall[];
}

/** Where a row stands in its conversation. */
export interface Position {
  /** From 1. */
  turn: number;
  turns: number;
  /** How many of its passages, at the end of the list, came in earlier turns. */
  carried?: number;
}

/** Among a row's unread sources. */
export const LOST_RESULT = 'results of tools that were not logged';

export const ROLE_NAMES: Record<Turn['role'], string> = {
  system: 'System prompt',
  user: 'User',
  assistant: 'Assistant',
};

export const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

export const callText = ({ name, arguments: given }: ToolCall): string =>
  `${name}(${given === undefined ? '' : asText(given)})`;
