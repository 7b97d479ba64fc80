/** A chip, a ROM, or anything else that answers at some addresses in place of plain RAM. */
export interface Device {
  read(address: number): number;
  write(address: number, byte: number): void;
  /** For a device that a read disturbs: the same byte, with no effect. */
  inspect?(address: number): number;
}

export const ADDRESS_SPACE = 0x10000;

/** The 64 KB that a 6502 sees. Each page of 256 bytes is plain RAM, unless a device is mapped there. */
export class Bus implements Device {
  readonly ram = new Uint8Array(ADDRESS_SPACE);
  readonly devices = new Array<Device | undefined>(ADDRESS_SPACE >> 8).fill(undefined);

  /** Gives a device the pages that hold these addresses. With no device they are RAM again. */
  map(first: number, last: number, device: Device | undefined): void {
    this.devices.fill(device, first >> 8, (last >> 8) + 1);
  }

  read(address: number): number {
    const device = this.devices[address >> 8];
    return device ? device.read(address) : this.ram[address];
  }

  write(address: number, byte: number): void {
    const device = this.devices[address >> 8];
    if (device) device.write(address, byte);
    else this.ram[address] = byte;
  }

  inspect(address: number): number {
    return this.devices[address >> 8]?.inspect?.(address) ?? this.read(address);
  }

  /** These four go through the devices, and on from the top of memory to its bottom. */
  readWord(address: number): number {
    return this.read(address & 0xffff) | (this.read((address + 1) & 0xffff) << 8);
  }

  readBytes(address: number, length: number): Uint8Array {
    return new Uint8Array(length).map((_, at) => this.read((address + at) & 0xffff));
  }

  inspectBytes(address: number, length: number): Uint8Array {
    return new Uint8Array(length).map((_, at) => this.inspect((address + at) & 0xffff));
  }

  writeBytes(address: number, bytes: ArrayLike<number>): void {
    for (let at = 0; at < bytes.length; at++) this.write((address + at) & 0xffff, bytes[at]);
  }

  /** The two bytes of RAM at an address, the low one first. */
  word(address: number): number {
    return this.ram[address] | (this.ram[address + 1] << 8);
  }

  setWord(address: number, value: number): void {
    this.ram[address] = value;
    this.ram[address + 1] = value >> 8;
  }
}
