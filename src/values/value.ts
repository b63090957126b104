import type { Span } from '../core/evidence';

export interface Unit {
  /** "length", "duration", "money", "percent"… */
  dimension: string;
  /** In the dimension's base unit: metres, seconds, whole dollars. */
  size: number;
  /** Where the scale's zero lies, for temperatures. */
  zero?: number;
  /** Which currency, or whether days are working days. Absent from "cents" and "days", which can be any. */
  variety?: string;
}

export interface Day {
  year?: number;
  month: number;
  day?: number;
}

export interface Value extends Span {
  /** As written, with its unit or currency. */
  text: string;
  kind: 'number' | 'date' | 'time' | 'code';
  /** What it may mean, likeliest first: amounts in `unit`, or minutes since midnight. */
  readings: number[];
  unit?: Unit;
  /** The name of `unit` where only a key gives it: the days in "max days: 31". */
  keyUnit?: string;
  /** The unit of a rate: the month in "$12 a month". */
  per?: Unit;
  /** The worth of the last digit written: 100,000 for "1.2 million". */
  step?: number;
  /** The million in "1.2 million", which a table may give once, in its heading. */
  scale?: number;
  days?: Day[];
  code?: string;
  inWords?: boolean;
  /** May be no number at all ("one", "second"): it can back a figure, but is never missed. */
  doubtful?: boolean;
}

export type Found = Omit<Value, 'text'>;
