import type { Method } from '../../core/ports';
import { refuseUnknownKeys } from '../../core/project';
import type { ServerSettings } from '../../models/judge/chat-server';
import type { Settings } from '../run/settings';

type Keys<T> = Record<keyof T, 1>;

/** Refuses a key that a program has misspelt. The types keep these lists whole. */
export function checkKeys(settings: Settings): void {
  const known: Keys<Settings> = {
    metrics: 1,
    documents: 1,
    mode: 1,
    rubrics: 1,
    rules: 1,
    options: 1,
    method: 1,
    profile: 1,
    checker: 1,
    embedder: 1,
    judge: 1,
    judgeLibrary: 1,
    server: 1,
    models: 1,
    cache: 1,
    signal: 1,
  };
  const ofMethod: Keys<Method> = {
    secondOpinion: 1,
    feedbackFirst: 1,
    rewordQuestion: 1,
    allowFailedJudge: 1,
    judgeFormat: 1,
    prompts: 1,
  };
  const ofServer: Keys<ServerSettings> = {
    url: 1,
    shownAs: 1,
    model: 1,
    key: 1,
    concurrency: 1,
    fetch: 1,
    backoff: 1,
    timeout: 1,
    signal: 1,
    onWaiting: 1,
  };
  refuseUnknownKeys(settings, Object.keys(known), 'The settings');
  refuseUnknownKeys(settings.method, Object.keys(ofMethod), 'The settings’ method');
  refuseUnknownKeys(settings.method?.prompts, ['system', 'pairwise'], 'The settings’ prompts');
  refuseUnknownKeys(settings.server, Object.keys(ofServer), 'The settings’ server');
}
