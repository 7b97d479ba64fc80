import type { Shared } from '../link.ts';

/** A listing as the store keeps it. */
export interface Work extends Omit<Shared, 'dialect'> {
  readonly id: string;
  /** Absent while the listing itself decides. */
  readonly dialect?: string;
  /** Counts its saves, so that a tab can tell that another has saved since it last looked. It is 0 before the first. */
  readonly revision: number;
  readonly savedAt: number;
  /** A digest of the text that it was opened with. */
  readonly origin: string;
}

interface DataFile {
  readonly work: string;
  readonly name: string;
  readonly text: string;
}

const NAME = 'typein-basic';
const VERSION = 1;
const TABLES = ['works', 'files', 'pictures'] as const;

type Tables = Record<(typeof TABLES)[number], IDBObjectStore>;

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore('works', { keyPath: 'id' });
    request.result.createObjectStore('files', { keyPath: ['work', 'name'] });
    request.result.createObjectStore('pictures');
  };
  const connection = await resultOf(request);
  connection.onversionchange = () => connection.close();
  return connection;
}

/** An array sorts after every string. */
function filesOf(work: string): IDBKeyRange {
  return IDBKeyRange.bound([work], [work, []]);
}

/** Why the store failed, as the end of a sentence. */
export function storeProblem(error: unknown): string {
  const name = error instanceof Error ? error.name : '';
  if (name === 'QuotaExceededError') return "this browser's storage is full";
  if (name === 'VersionError') return 'what is stored here was written by a newer version of this page';
  return 'this browser does not let the page store anything';
}

/** For the browser's small stores, which throw where they are forbidden. What is set then lasts only for this visit. */
export function unlessForbidden(use: () => void): void {
  try {
    use();
  } catch {}
}

/** What the page keeps between visits: listings, their data files, and pictures of their printed pages. */
export class Database {
  private connection?: Promise<IDBDatabase>;

  /** The latest first. */
  async works(): Promise<Work[]> {
    const works = await this.transact<Work[]>('readonly', ({ works }) => resultOf(works.getAll()));
    return works.sort((a, b) => b.savedAt - a.savedAt);
  }

  /** Stores the next revision. Gives undefined, and stores nothing, if another tab has done so first. */
  save(work: Work): Promise<Work | undefined> {
    return this.transact('readwrite', async ({ works }) => {
      const stored: Work | undefined = await resultOf(works.get(work.id));
      if (stored && stored.revision !== work.revision) return undefined;
      const next = { ...work, revision: work.revision + 1, savedAt: Date.now() };
      works.put(next);
      return next;
    });
  }

  remove(work: string): Promise<void> {
    return this.transact('readwrite', ({ works, files, pictures }) => {
      works.delete(work);
      files.delete(filesOf(work));
      pictures.delete(work);
    });
  }

  async files(work: string): Promise<Map<string, string>> {
    const found = await this.transact<DataFile[]>('readonly', ({ files }) => resultOf(files.getAll(filesOf(work))));
    return new Map(found.map(({ name, text }) => [name, text]));
  }

  /** Without a text, removes the file. */
  saveFile(work: string, name: string, text: string | undefined): Promise<void> {
    return this.transact('readwrite', ({ files }) => {
      if (text === undefined) files.delete([work, name]);
      else files.put({ work, name, text } satisfies DataFile);
    });
  }

  picture(work: string): Promise<Blob | undefined> {
    return this.transact('readonly', ({ pictures }) => resultOf(pictures.get(work)));
  }

  savePicture(work: string, picture: Blob | undefined): Promise<void> {
    return this.transact('readwrite', ({ pictures }) => {
      if (picture) pictures.put(picture, work);
      else pictures.delete(work);
    });
  }

  private async transact<Result>(
    mode: IDBTransactionMode,
    use: (tables: Tables) => Result | Promise<Result>,
  ): Promise<Result> {
    this.connection ??= connect();
    const transaction = (await this.connection).transaction([...TABLES], mode);
    const finished = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const tables = Object.fromEntries(TABLES.map((name) => [name, transaction.objectStore(name)])) as Tables;
    const [result] = await Promise.all([(async () => use(tables))(), finished]);
    return result;
  }
}
