// Scripted stand-ins for the models, so that tests of arithmetic can set each verdict.

const loaded = (id, model) => () =>
  Promise.resolve({ model, record: { id, revision: '1', precision: 'none', device: 'none' } });

export const tagged = (tag, text) =>
  Array.from(text.matchAll(new RegExp(`<${tag}>([^]*?)</${tag}>`, 'g')), ([, inner]) => inner);

/** Supported if a source holds the statement word for word. */
export function byQuotation(prompt) {
  const [statement] = tagged('statement', prompt);
  return tagged('source', prompt).some((source) => source.includes(statement)) ? 'A' : 'C';
}

/** `choose` gives a label or the probabilities; `write` gives lines; `embed` gives a unit vector; `read` gives part of a sentence's reading. */
export function fakeModels({
  choose = byQuotation,
  write = (prompt) => tagged('statement', prompt),
  embed = () => [1, 0],
  read = () => ({}),
} = {}) {
  const prompts = [];
  const judge = {
    choose: async (prefix, questions, labels) =>
      questions.map((question) => {
        prompts.push(prefix + question);
        const reply = choose(prefix + question, labels);
        return Array.isArray(reply) ? reply : labels.map((label) => Number(label === reply));
      }),
    async write(prefix, request) {
      prompts.push(prefix + request);
      return write(prefix + request);
    },
  };
  return {
    prompts,
    judge: loaded('fake judge', judge),
    embedder: loaded('fake embedder', { embed: async (texts) => texts.map(embed) }),
    entailer: loaded('fake entailer', {
      read: async (pages) =>
        pages.map((page) =>
          page.sentences.map(({ text }) => ({
            odds: 0,
            contradiction: 0,
            roles: [1, 0, 0],
            findings: [0, 0, 0, 0],
            features: [],
            suspects: [],
            backing: [],
            ...read(text, page),
          })),
        ),
    }),
  };
}
