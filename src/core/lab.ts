export interface Recipe {
  generator?: { id: string };
}
