import { CellFailure } from '../core/errors';
import { sha256 } from '../core/hash';
import { at, unique } from '../core/lists';
import type { CallCache, Models, ModelSource, Port, ModelRecord } from '../core/ports';
import { Speedometer } from './estimate';
import { identityInCache } from './judge-identity';

/** Wraps the models so that no input is ever computed twice. */
export function cachedModels(source: ModelSource, lasting: CallCache, speedometer = new Speedometer()): Models {
  // What a judge says after failing its check serves this run's other metrics, and is kept nowhere.
  const fleeting = memoryCache();
  const identities = new WeakMap<ModelRecord, Promise<unknown[]>>();

  async function through<P extends Port, Input, Output>(
    port: P,
    shared: unknown,
    inputs: Input[],
    compute: (model: Models[P], missing: Input[]) => Promise<Output[]>,
  ): Promise<Output[]> {
    if (!inputs.length) return [];
    const { model, record } = await source[port]();
    const cache = record.failedCheck ? fleeting : lasting;
    const identity = identities.get(record) ?? identityInCache(record, cache);
    identities.set(record, identity);
    const scope = await sha256(
      JSON.stringify([...(await identity), record.adapter ? [record.adapter, shared] : shared]),
    );
    const keys = await Promise.all(inputs.map((input) => sha256(scope + JSON.stringify(input))));
    const distinct = unique(keys);
    const found = await cache.get(distinct);
    const results = new Map(distinct.map((key, index) => [key, found[index] as Output | undefined]));
    const missing = distinct.filter((key) => results.get(key) === undefined);
    if (missing.length) {
      const asked = missing.map((key) => at(inputs, keys.indexOf(key)));
      const computed = await speedometer.time(port, [shared, asked], () => compute(model, asked));
      const entries = missing.map((key, index): [string, Output] => [key, at(computed, index)]);
      await cache.put(entries);
      for (const [key, value] of entries) results.set(key, value);
    }
    return keys.map((key) => results.get(key) as Output);
  }

  return {
    embedder: { embed: (texts) => through('embedder', '', texts, (model, missing) => model.embed(missing)) },
    entailer: { read: (pages) => through('entailer', '', pages, (model, missing) => model.read(missing)) },
    foreignEntailer: {
      read: (pages) => through('foreignEntailer', '', pages, (model, missing) => model.read(missing)),
    },
    judge: {
      choose: (prefix, questions, labels) =>
        through('judge', [prefix, labels], questions, async (model, missing) => {
          const replies = await model.choose(prefix, missing, labels);
          if (replies.length === missing.length) return replies;
          throw new CellFailure(
            'bad_reply',
            `The judge gave ${replies.length} verdicts for ${missing.length} questions.`,
          );
        }),
      write: async (prefix, request, shape, system) =>
        at(
          await through('judge', [prefix, shape, system], [request], async (model) => [
            await model.write(prefix, request, shape, system),
          ]),
          0,
        ),
    },
  };
}

/** Keeps the latest `size` results in memory, in front of a slower cache if there is one. */
export function memoryCache(behind?: CallCache, size = 4000): CallCache {
  const recent = new Map<string, unknown>();
  function keep(key: string, value: unknown): void {
    recent.set(key, value);
    if (recent.size > size) recent.delete(recent.keys().next().value as string);
  }
  return {
    async get(keys) {
      const known = keys.map((key) => recent.get(key));
      const missing = keys.filter((_, index) => known[index] === undefined);
      const found = missing.length && behind ? await behind.get(missing) : [];
      return keys.map((key, index) => {
        const value = known[index] ?? found[missing.indexOf(key)];
        if (value !== undefined) keep(key, value);
        return value;
      });
    },
    async put(entries) {
      await behind?.put(entries);
      for (const [key, value] of entries) keep(key, value);
    },
  };
}
