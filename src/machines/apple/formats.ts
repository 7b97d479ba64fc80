import { refuse } from '../../listing/listing.ts';
import type { Format } from '../family.ts';
import { spell } from './charset.ts';
import { Disk, type DiskFile, looksLikeDisk, TYPE_NAMES } from './dos/disk.ts';
import { LENGTH_BYTES, programStart, readProgram } from './program-file.ts';

const dialect = (reason: string): { name: string; reason: string } => ({ name: 'applesoft', reason });

function chosen(disk: Disk, name: string | undefined): DiskFile {
  const file = name === undefined ? (disk.greeting ?? disk.files.find(({ type }) => type === 'I')) : disk.find(name);
  if (file?.type === 'A') return file;
  const programs = disk.files.filter(({ type }) => type === 'A').map((program) => spell(program.name));
  const choice =
    programs.length > 0 ? `its Applesoft programs are ${programs.join(', ')}` : 'it has no Applesoft program';
  if (!file) refuse(name === undefined ? choice : `the disk has no file "${spell(name)}"; ${choice}`);
  refuse(`"${spell(file.name)}" is ${TYPE_NAMES[file.type] ?? 'no program'}, and only Applesoft is run; ${choice}`);
}

const DISK: Format = {
  endings: ['.dsk', '.do', '.po'],
  recognises: looksLikeDisk,
  open: (bytes) => new Disk(bytes),
  read(bytes, name) {
    const disk = new Disk(bytes);
    const program = readProgram(chosen(disk, name).read(), LENGTH_BYTES);
    return { ...program, medium: disk, dialect: dialect('it is an Apple II disk') };
  },
};

const PROGRAM: Format = {
  endings: [],
  recognises: (bytes) => programStart(bytes) !== undefined,
  read: (bytes) => ({
    ...readProgram(bytes, programStart(bytes) ?? 0),
    dialect: dialect('it is a tokenised Applesoft program'),
  }),
};

export const APPLE_FORMATS: readonly Format[] = [DISK, PROGRAM];
