/** The part of an MLC model's mlc-chat-config.json that says how a prompt is wrapped. */
export interface ChatConfig {
  model_type?: string;
  context_window_size?: number;
  sliding_window_size?: number;
  prefill_chunk_size?: number;
  conv_template: {
    system_template: string;
    system_prefix_token_ids?: number[] | null;
    roles: { user: string; assistant: string };
    role_content_sep?: string;
    role_empty_sep?: string;
    seps: string[];
    add_role_after_system_message?: boolean;
  };
}

export const SYSTEM = 'You assess text with care, and reply only as asked.';

/** What stands before and after the user's turn. */
export function chatFrame(
  { model_type = '', conv_template: template }: ChatConfig,
  system = SYSTEM,
): { head: string; tail: string } {
  const { roles, role_content_sep = ': ', role_empty_sep = ': ', seps } = template;
  const role = template.add_role_after_system_message === false ? '\n\n' : roles.user + role_content_sep;
  // Qwen3 thinks aloud unless its reply opens with an empty think block.
  const opening = model_type.startsWith('qwen3') ? '<think>\n\n</think>\n\n' : '';
  return {
    head: template.system_template.split('{system_message}').join(system) + role,
    tail: `${seps[0] ?? ''}${roles.assistant}${role_empty_sep}${opening}`,
  };
}
