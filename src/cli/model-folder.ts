import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { inTurn } from '../core/lists';
import type { FileFacts } from '../models/catalogue';
import { MANIFEST, type Manifest, type ModelFiles } from '../models/files';
import { CHAT_CONFIG, checkJudgeFiles, folderManifest, isJudgeFile } from '../models/judge/folder';
import { hashFile } from './download';
import { ASSET_FOLDER } from './paths';

/** Models on disk: a folder for each under `root`, and judges that the user has pointed to elsewhere. */
export class ModelFolder implements ModelFiles {
  private readonly elsewhere = new Map<string, { folder: string; manifest: Manifest }>();

  constructor(readonly root: string) {}

  pathOf(id: string, path: string): string {
    return join(this.elsewhere.get(id)?.folder ?? join(this.root, id), path);
  }

  async manifest(id: string): Promise<Manifest | undefined> {
    const path = join(this.root, id, MANIFEST);
    return (
      this.elsewhere.get(id)?.manifest ??
      (existsSync(path) ? (JSON.parse(await readFile(path, 'utf8')) as Manifest) : undefined)
    );
  }

  read(id: string, path: string): Promise<Uint8Array<ArrayBuffer>> {
    return readFile(this.pathOf(id, path));
  }

  asset(path: string): Promise<Uint8Array<ArrayBuffer>> {
    return readFile(join(ASSET_FOLDER, path));
  }

  async list(): Promise<Manifest[]> {
    const ids = new Set([...(existsSync(this.root) ? await readdir(this.root) : []), ...this.elsewhere.keys()]);
    return (await inTurn([...ids], (id) => this.manifest(id))).filter((manifest) => manifest !== undefined);
  }

  /** The files that are missing or changed. */
  async damage({ id, files }: Manifest): Promise<string[]> {
    const faults = await inTurn(Object.entries(files), async ([path, { sha256 }]) => {
      const isWhole = existsSync(this.pathOf(id, path)) && (await hashFile(this.pathOf(id, path))).sha256 === sha256;
      return isWhole ? [] : [path];
    });
    return faults.flat();
  }

  /** Makes the MLC model in a folder available, and gives its id. */
  async addJudge(folder: string): Promise<string> {
    const paths = (await readdir(folder)).filter(isJudgeFile);
    checkJudgeFiles(folder, paths);
    const files = await inTurn(paths, async (path): Promise<[string, FileFacts]> => {
      const { size, sha256 } = await hashFile(join(folder, path));
      return [path, { size, sha256 }];
    });
    const config = await readFile(join(folder, CHAT_CONFIG), 'utf8');
    const manifest = await folderManifest(basename(resolve(folder)), Object.fromEntries(files), config);
    this.elsewhere.set(manifest.id, { folder, manifest });
    return manifest.id;
  }
}
