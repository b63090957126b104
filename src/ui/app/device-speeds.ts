import type { Speeds } from '../../evaluation/estimate';
import { listen } from '../../storage/tab-messages';
// How fast each model has run in this browser. It holds model names and numbers, and nothing of the user's.
const KEY = 'speeds';

export const deviceSpeeds = (): Speeds => JSON.parse(localStorage.getItem(KEY) ?? '{}') as Speeds;

export const rememberSpeeds = (speeds: Speeds): void =>
  localStorage.setItem(KEY, JSON.stringify({ ...deviceSpeeds(), ...speeds }));

listen(({ about }) => about === 'erasing' && localStorage.removeItem(KEY));
