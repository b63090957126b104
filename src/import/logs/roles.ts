import type { Turn } from '../../core/conversation';
import { normalKey } from '../columns/names';
import { pick, pickText } from './values';

export type Role = Turn['role'] | 'tool';

const ROLES: [Role, RegExp][] = [
  ['system', /^(?:system|developer)$/],
  ['user', /^(?:user|human|you|customer|client|visitor|caller|prompter|enduser)$/],
  ['assistant', /^(?:assistant|ai|gpt|chatgpt|model|bot|chatbot|agent|llm)$/],
  ['tool', /^(?:tool|function|observation|ipython|(?:tool|function)(?:response|result))$/],
];
export const ROLE = 'role from speaker sender author.role author message_type type';
export const ROLE_FLAGS = {
  user: 'is_user is_created_by_user from_user is_human',
  assistant: 'is_bot is_ai is_assistant',
};
const ROLE_KEYS = ROLE.split(' ');

export function roleNamed(name: string | undefined): Role | undefined {
  if (!name || name.length > 40) return undefined;
  const plain = normalKey(name).replace(/message(?:chunk)?$|^messagerole/, '');
  return ROLES.find(([, pattern]) => pattern.test(plain))?.[0];
}

export function roleIn(message: unknown): Role | undefined {
  for (const key of ROLE_KEYS) {
    const role = roleNamed(pickText(message, key));
    if (role) return role;
  }
  const [isUser, isAssistant] = [pick(message, ROLE_FLAGS.user), pick(message, ROLE_FLAGS.assistant)];
  if (typeof isUser === 'boolean') return isUser ? 'user' : 'assistant';
  if (typeof isAssistant === 'boolean') return isAssistant ? 'assistant' : 'user';
  // Google ADK's author is the agent's own name.
  const inner = pick(message, 'content.parts') ? roleNamed(pickText(message, 'content.role')) : undefined;
  if (inner) return inner;
  // Pydantic AI.
  const kind = pick(message, 'parts') && pickText(message, 'kind');
  return kind === 'request' ? 'user' : kind === 'response' ? 'assistant' : undefined;
}
