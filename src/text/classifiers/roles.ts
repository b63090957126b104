import { argmax, at } from '../../core/lists';
import { ROLES, type Role } from '../../core/ports';

/** A claim that is taken for manners goes unchecked, so it takes more than even odds to say that a sentence is no claim. */
const NO_CLAIM_PROBABILITY = 0.65;

/** The role for these probabilities of `ROLES`. */
export const roleOf = ([claim = 1, ...others]: readonly number[]): Role =>
  1 - claim >= NO_CLAIM_PROBABILITY ? at(ROLES, 1 + argmax(others)) : 'claim';
