async function digest(algorithm: string, bytes: BufferSource): Promise<string> {
  return Array.from(new Uint8Array(await crypto.subtle.digest(algorithm, bytes)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');
}

export const sha256 = (data: string | BufferSource): Promise<string> =>
  digest('SHA-256', typeof data === 'string' ? new TextEncoder().encode(data) : data);

/** `git` is the hash by which Git names a file's content. */
export type Hasher = (file: { blob: Blob; kind: 'sha256' | 'git' }) => Promise<string>;

export const hashOf: Hasher = async ({ blob, kind }) =>
  kind === 'git'
    ? digest('SHA-1', await new Blob([`blob ${blob.size}\0`, blob]).arrayBuffer())
    : sha256(await blob.arrayBuffer());
