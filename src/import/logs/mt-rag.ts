// MT-RAG's tasks: the turns so far, with the passages, predictions and targets for the next one.
import { readingOf } from './conversations';
import type { Format } from './format';
import { addSources, type Message } from './message';
import { chatIn } from './messages';
import { Thread } from './thread';
import { othersIn, pick, pickItems, pickText } from './values';

const USED = 'task_id conversation_id input contexts predictions targets turn';

export const mtRag: Format = {
  name: 'MT-RAG tasks',
  accepts: (record) =>
    pick(record, 'input.0.speaker') !== undefined && pick(record, 'targets predictions') !== undefined,
  read: (records) =>
    readingOf(
      records.map(({ line, cells }) => {
        const thread = new Thread();
        for (const message of chatIn(pick(cells, 'input')) ?? []) thread.add(message, true);
        const retrieval: Message = { role: 'assistant', text: '', calls: [] };
        addSources(retrieval, pick(cells, 'contexts'));
        thread.add(retrieval);
        thread.reply(pickText(cells, 'predictions.0.text'), {
          id: pickText(cells, 'task_id'),
          conversation: pickText(cells, 'conversation_id'),
          reference: pickItems(cells, 'targets').map((target) => pickText(target, 'text')),
          turn: pick(cells, 'turn'),
        });
        // Labels such as answerability come as lists of one.
        const columns = Object.entries(othersIn(cells, USED)).map(([name, value]): [string, unknown] => [
          name,
          Array.isArray(value) && value.length === 1 ? value[0] : value,
        ]);
        return { line, thread, columns: Object.fromEntries(columns) };
      }),
      [],
    ),
};
