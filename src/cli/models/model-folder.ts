import { existsSync, statSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { Halt } from '../../core/errors';
import { inTurn, sum, unique } from '../../core/lists';
import { CATALOGUE, type FileFacts } from '../../models/catalogue';
import { MANIFEST, parseManifest, type Manifest, type ModelFiles } from '../../models/files';
import { CHAT_CONFIG, checkJudgeFiles, folderManifest, isJudgeFile } from '../../models/judge/folder';
import { hashFile } from './download';
import { knownHash } from './known-hashes';
import { ASSET_FOLDER } from '../paths';

/** The catalogue outranks what a folder says of itself. */
const wantedHash = ({ id, files }: Manifest, path: string): string | undefined =>
  (CATALOGUE.find((entry) => entry.id === id)?.pinned?.files[path] ?? files[path])?.sha256;

/** Models on disk: a folder for each under `root`, and judges that the user has pointed to elsewhere. */
export class ModelFolder implements ModelFiles {
  private readonly elsewhere = new Map<string, { folder: string; manifest: Manifest }>();

  constructor(readonly root: string) {}

  pathOf(id: string, path: string): string {
    return join(this.elsewhere.get(id)?.folder ?? join(this.root, id), path);
  }

  /** What a model's folder says of itself, whether or not that is so. */
  async statedManifest(id: string): Promise<Manifest | undefined> {
    const text = await readFile(join(this.root, id, MANIFEST), 'utf8').catch(() => '');
    return this.elsewhere.get(id)?.manifest ?? parseManifest(text);
  }

  async manifest(id: string): Promise<Manifest | undefined> {
    const stated = await this.statedManifest(id);
    const isThere = ([path, { size }]: [string, FileFacts]): boolean =>
      statSync(this.pathOf(id, path), { throwIfNoEntry: false })?.size === size;
    return stated && Object.entries(stated.files).every(isThere) ? stated : undefined;
  }

  /** Refuses a file that is not the published one, since a damaged model can load and give wrong scores. */
  async read(id: string, path: string): Promise<Uint8Array<ArrayBuffer>> {
    const [file, stated] = [this.pathOf(id, path), await this.statedManifest(id)];
    const wanted = stated && wantedHash({ ...stated, id }, path);
    if (!wanted || wanted === (await knownHash(file))) return readFile(file);
    throw new Halt(
      `The model ${id} is damaged, or is another model: ${file} has the wrong hash. Mend it with: chambers models pull ${id} --to ${this.root}`,
    );
  }

  asset(path: string): Promise<Uint8Array<ArrayBuffer>> {
    return readFile(join(ASSET_FOLDER, path));
  }

  /** The models that are here, whole or not. */
  async ids(): Promise<string[]> {
    const isModel = (id: string): boolean =>
      CATALOGUE.some((entry) => entry.id === id) || existsSync(join(this.root, id, MANIFEST));
    return unique([
      ...(existsSync(this.root) ? await readdir(this.root) : []).filter(isModel),
      ...this.elsewhere.keys(),
    ]);
  }

  async list(): Promise<Manifest[]> {
    return (await inTurn(await this.ids(), (id) => this.manifest(id))).filter((manifest) => manifest !== undefined);
  }

  /** By id, the bytes of each model that is not whole. */
  async parts(): Promise<Record<string, number>> {
    const parts: Record<string, number> = {};
    for (const id of await this.ids()) {
      if (await this.manifest(id)) continue;
      const paths = await readdir(join(this.root, id), { recursive: true }).catch(() => []);
      const found = paths.map((path) => statSync(this.pathOf(id, path), { throwIfNoEntry: false }));
      parts[id] = sum(found.map((file) => (file?.isFile() ? file.size : 0)));
    }
    return parts;
  }

  /** The files that are missing or changed. Each is hashed afresh. */
  async damage(manifest: Manifest): Promise<string[]> {
    const faults = await inTurn(Object.keys(manifest.files), async (path) => {
      const file = this.pathOf(manifest.id, path);
      const isWhole = existsSync(file) && (await hashFile(file)).sha256 === wantedHash(manifest, path);
      return isWhole ? [] : [path];
    });
    return faults.flat();
  }

  /** Makes the MLC model in a folder available, and gives its id. */
  async addJudge(folder: string): Promise<string> {
    const paths = (await readdir(folder)).filter(isJudgeFile);
    checkJudgeFiles(folder, paths);
    const files = await inTurn(paths, async (path): Promise<[string, FileFacts]> => {
      const file = join(folder, path);
      return [path, { size: statSync(file).size, sha256: await knownHash(file) }];
    });
    const config = await readFile(join(folder, CHAT_CONFIG), 'utf8');
    const manifest = await folderManifest(basename(resolve(folder)), Object.fromEntries(files), config);
    this.elsewhere.set(manifest.id, { folder, manifest });
    return manifest.id;
  }
}
