import { ruleId } from '../../core/rules';
import type { Dataset } from '../../core/run';
import { library } from '../app/library.svelte';
import { route } from '../app/route.svelte';
import { Plan } from './plan.svelte';

const kept = new Map<string, { plan: Plan; rules: string[] }>();

function newPlan(dataset: Dataset): Plan {
  let made: Plan | undefined;
  // A root of its own keeps what it derives alive after its screen has gone.
  $effect.root(() => void (made = new Plan(dataset)));
  const plan = made as Plan;
  // Models favour their own writing, so the one that answered judges only if the user asks for that.
  if (plan.setup.judge !== undefined && plan.setup.judge === dataset.recipe?.generator?.id)
    plan.toggle(
      plan.setup.metrics.flatMap(({ id, mode }) => (mode === 'judge' ? [id] : [])),
      false,
    );
  return plan;
}

/** A data set's choices on the set-up screen. Back finds them as they were, with any rule that was saved meanwhile. */
export function planFor(dataset: Dataset): Plan {
  const [earlier, rules] = [route.isRevisit ? kept.get(dataset.id) : undefined, library.rules.map(ruleId)];
  const plan = earlier?.plan ?? newPlan(dataset);
  if (earlier) plan.toggle(plan.offered({ metrics: rules.filter((id) => !earlier.rules.includes(id)) }), true);
  kept.set(dataset.id, { plan, rules });
  return plan;
}
