// The families of lessons, by the names under which checkers.json says how often each is read.
import { randomFrom } from '../../src/evaluation/order';
import { generatedCases } from '../generated';
import { exchangesIn, exchangesOf, type CaseFolder, type Exchange } from '../cases';
import { isTrainedOn, labelled, more, TRAINED_SHARES, type LabelledRow } from '../labelled';
import { caseLessons, pairLessons, roleLessons, trainingClaimLessons } from './invented';
import type { Chance, Lesson } from './lesson';
import { publicLessons } from './public';
import { answerLessons } from './queries';

const GENERATED_CASES = 1500;
const MORE = ['infotabs', 'sharc', 'attribution', 'qa-feedback', 'multihop'];

/** tabfact's large tables take long to read, and ask mostly for counting. */
const isSmallTable = ({ contexts }: LabelledRow): boolean => contexts.join().length < 800;
const isEnglish = (language: string): boolean => language === 'en';
const isForeign = (language: string): boolean => language !== 'en';

function seeded(): Chance {
  const random = randomFrom(1);
  return (probability) => random() < probability;
}

const exchanges = (folders: CaseFolder[], isWanted: (language: string) => boolean): Exchange[] =>
  folders.flatMap(exchangesIn).filter(({ language }) => isWanted(language));
const cases = (...wanted: Parameters<typeof exchanges>): Lesson[] => caseLessons(exchanges(...wanted), seeded());
const answers = (...wanted: Parameters<typeof exchanges>): Lesson[] => answerLessons(exchanges(...wanted), seeded());

/** `folder` holds the labelled sets. */
export const families = (folder: string): Record<string, () => Lesson[]> => ({
  production: () => cases(['production'], isEnglish),
  searches: () => cases(['searches'], isEnglish),
  reasoned: () => cases(['reasoned'], isEnglish),
  answers: () => answers(['searches'], isEnglish),
  messages: () => answers(['messages', 'reasoned'], isEnglish),
  'plain-answers': () => answers(['production', 'cases'], isEnglish),
  'echoing-answers': () => answers(['echoes'], isEnglish),
  'foreign-echoing-answers': () => answers(['echoes'], isForeign),
  'foreign-plain-answers': () => answers(['production', 'cases'], isForeign),
  'foreign-searches': () => cases(['searches'], isForeign),
  'foreign-answers': () => answers(['searches', 'messages'], isForeign),
  cases: () => cases(['cases', 'gaps', 'short'], isEnglish),
  // Their sources repeat each other, so hiding one does not always hide the answer.
  generated: () =>
    caseLessons(exchangesOf('generated', generatedCases(GENERATED_CASES, 1)), seeded()).map((lesson) => ({
      ...lesson,
      queries: [],
    })),
  claims: () => [...trainingClaimLessons(folder, isEnglish), ...pairLessons()],
  roles: () => roleLessons(isEnglish),
  'foreign-cases': () => [
    ...cases(['production', 'cases', 'gaps'], isForeign),
    ...trainingClaimLessons(folder, isForeign),
  ],
  'foreign-roles': () => roleLessons(isForeign),
  ...Object.fromEntries(
    Object.keys(TRAINED_SHARES).map((set) => [set, () => publicLessons(labelled(folder, set).filter(isTrainedOn))]),
  ),
  ...Object.fromEntries(MORE.map((set) => [set, () => publicLessons(more(folder, set, 'train'))])),
  tabfact: () => publicLessons(more(folder, 'tabfact', 'train').filter(isSmallTable).slice(0, 3000)),
});
