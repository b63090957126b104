import type { Briefs } from '../core/score';

/**
 * `lists`: data sets, runs or rubrics changed. `results`: all of a run's results must be read again.
 * `reviewers`: so must they and all reviews. `copies`: some work has been saved to a file, or opened from one.
 * `erasing`: all work is to stop, and all drafts to go. `job`: a tab's long work goes on; `cancel` asks it to stop.
 */
export type TabMessage =
  | { about: 'lists' | 'lab' | 'reviewers' | 'copies' | 'models' | 'erasing' }
  | { about: 'job'; key: string; title: string; progress: { stage: string; share?: number } }
  | { about: 'cancel'; key: string }
  | { about: 'row'; runId: string; row: number; briefs: Briefs }
  | { about: 'results' | 'reviews'; runId: string };

const NAME = 'chambers';
let channel: BroadcastChannel | undefined;

/** Tells every tab, this one included. */
export const announce = (message: TabMessage): void => (channel ??= new BroadcastChannel(NAME)).postMessage(message);

export function listen(hear: (message: TabMessage) => void): () => void {
  const own = new BroadcastChannel(NAME);
  own.onmessage = ({ data }: MessageEvent<TabMessage>) => hear(data);
  return () => own.close();
}
