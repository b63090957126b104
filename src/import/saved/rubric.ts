import { parseRubric, type Rubric } from '../../core/rubric';
import { readSettings } from './settings';

export const readRubric = async (file: Blob): Promise<Rubric> => parseRubric(await readSettings(file, 'The rubric'));
