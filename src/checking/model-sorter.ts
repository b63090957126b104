import { softmax } from '../core/numbers';
import type { Entailer, Sorter } from '../core/ports';
import { roleOf } from '../text/classifiers/roles';
import { pairToSort } from './premise';

export function modelSorter(entailer: Entailer): Sorter {
  return {
    async sort(sentences, question) {
      const readings = await entailer.entail(sentences.map((sentence) => pairToSort(sentence, question)));
      return readings.map(({ roles }) => roleOf(softmax(roles)));
    },
  };
}
