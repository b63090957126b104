import { InputError } from '../core/errors';
import type { Profile } from '../core/profile';
import type { MetricChoice, Run, Setup } from '../core/run';

export { rowSignals } from '../checking/head';

/** The metrics whose score is a checker's probability that the answer is good. */
export const TEACHABLE = ['grounded', 'answer_match'];

/** Why a metric of a run cannot have a profile, if it cannot. */
export function whyUnteachable({ method }: Setup, choice: MetricChoice | undefined): string | undefined {
  if (!choice || !TEACHABLE.includes(choice.id)) return `A profile is for ${TEACHABLE.join(' or ')}.`;
  return choice.mode === 'judge' || method.secondOpinion ? 'A profile is for quick mode, without a judge.' : undefined;
}

/** `models` are those that scored the run, once they are known. */
export function checkProfile(profile: Profile, setup: Setup, models: Run['models'] = {}): void {
  const choice = setup.metrics.find(({ id }) => id === profile.metric);
  const adapter = models.entailer?.adapter;
  const fault = !choice
    ? `The profile is for ${profile.metric}, which is not among the metrics.`
    : (whyUnteachable(setup, choice) ??
      (setup.checker !== profile.checker
        ? `The profile is for the ${profile.checker} checker, and this run uses ${setup.checker ? `the ${setup.checker} one` : 'an earlier one'}.`
        : (choice.version !== profile.metricVersion || (adapter && profile.adapter && adapter !== profile.adapter)) &&
          `The profile was fitted with another version of the ${profile.checker} checker. Teach it again from the same labels: with chambers fit, or in the app with “Learn from the reviews” on a new run.`));
  if (fault) throw new InputError(fault);
}

/** The set-up with one metric scored by a profile, at the pass mark that it was fitted for; or with none, as shipped. */
export const withProfile = (setup: Setup, metric: string, profile: Profile | undefined): Setup => ({
  ...setup,
  metrics: setup.metrics.map(({ profile: former, ...choice }) => {
    const kept = choice.id === metric ? profile : former;
    const threshold = choice.id === metric && profile?.head && { threshold: profile.threshold ?? 0.5 };
    return kept ? { ...choice, options: { ...choice.options, ...threshold }, profile: kept } : choice;
  }),
});
