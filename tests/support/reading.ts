import { readFileSync } from 'node:fs';
import { interpret } from '../../src/import/interpret';
import { readTable } from '../../src/import/files/read-table';

/** Reads a text, some bytes, or anything else as JSON. */
export const read = async (content, choices?, options?) => {
  const isData = typeof content !== 'string' && !ArrayBuffer.isView(content) && !(content instanceof Blob);
  return interpret(await readTable(new Blob([isData ? JSON.stringify(content) : content]), 'file', options), choices);
};

export const fixture = (name) => readFileSync(new URL(`../fixtures/files/${name}`, import.meta.url));
