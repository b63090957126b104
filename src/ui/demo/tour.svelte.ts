import { route } from '../app/route.svelte';

export interface Step {
  address: string;
  /** The `data-tour` of the element that it is about. */
  about: string;
  title: string;
  text: string;
}

class Tour {
  steps = $state.raw<Step[]>([]);
  position = $state(0);
  readonly step = $derived(this.steps[this.position]);

  begin(steps: Step[]): void {
    [this.steps, this.position] = [steps, 0];
    if (this.step) route.replace(this.step.address);
  }

  move(by: number): void {
    this.position += by;
    if (this.step) route.go(this.step.address);
  }

  end(): void {
    this.steps = [];
  }
}

export const tour = new Tour();
