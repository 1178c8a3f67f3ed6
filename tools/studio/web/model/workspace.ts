// The files that are open, and how each stands to its copy on disk.
import type { Sources } from "../engine/types";
import * as disk from "./disk";

interface DiskCopy {
  text: string;
  version: string;
  usesCrlf: boolean;
}

export interface OpenFile {
  path: string;
  text: string;
  /** What the text was when it was last read or saved. */
  base: DiskCopy;
  /** What another program has since written, while this one also had changes. */
  clash?: DiskCopy;
}

export class Workspace {
  readonly files = new Map<string, OpenFile>();
  main = "";
  /** Called when a file's text is replaced from outside the editor, or its standing changes. */
  onChange: (file: OpenFile) => void = () => {};
  // A look at the disk that overlapped a save would take the save for somebody else's.
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly decodeLegacy: (bytes: Uint8Array) => string) {}

  get sources(): Sources {
    return { main: this.main, files: Object.fromEntries([...this.files].map(([path, { text }]) => [path, text])) };
  }

  get unsaved(): OpenFile[] {
    return [...this.files.values()].filter((file) => file.text !== file.base.text);
  }

  add(path: string, stored: disk.Stored): void {
    const base = this.copyOf(stored);
    const file = { path, text: base.text, base };
    this.files.set(path, file);
    this.onChange(file);
  }

  /** Picks up changes on disk, and any of the files that `use` wanted. */
  refresh(wanted: string[]): Promise<void> {
    return this.inTurn(async () => {
      for (const file of this.files.values()) await this.compare(file);
      for (const path of new Set(wanted)) {
        // A path that is outside the folder stays missing, and the compiler says so where it is used.
        const isNew = !this.files.has(path) && !/^(\/|\.\.\/)/.test(path);
        const stored = isNew ? await disk.read(path).catch(() => undefined) : undefined;
        if (stored) this.add(path, stored);
      }
    });
  }

  save(): Promise<void> {
    return this.inTurn(async () => {
      for (const file of this.unsaved) {
        const { text, base } = file;
        const version = await disk.write(file.path, base.usesCrlf ? text.replaceAll("\n", "\r\n") : text, base.version);
        if (version) file.base = { ...base, text, version };
        else await this.compare(file);
        this.onChange(file);
      }
    });
  }

  settleClash(file: OpenFile, takesTheirs: boolean): void {
    if (!file.clash) return;
    file.base = file.clash;
    file.clash = undefined;
    if (takesTheirs) file.text = file.base.text;
    this.onChange(file);
  }

  private inTurn(task: () => Promise<void>): Promise<void> {
    const done = this.queue.then(task);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async compare(file: OpenFile): Promise<void> {
    const stored = await disk.read(file.path);
    const version = stored?.version ?? disk.NO_VERSION;
    if (version === (file.clash ?? file.base).version) return;
    // A file that has gone keeps its text here, as something to save.
    const copy = stored ? this.copyOf(stored) : { ...file.base, text: "", version };
    if (stored && file.text === file.base.text) file.text = copy.text;
    file.clash = !stored || copy.text === file.text || copy.text === file.base.text ? undefined : copy;
    if (!file.clash) file.base = copy;
    this.onChange(file);
  }

  private copyOf({ bytes, version }: disk.Stored): DiskCopy {
    const utf8 = new TextDecoder().decode(bytes);
    const text = /[\0\uFFFD]/.test(utf8) ? this.decodeLegacy(bytes) : utf8.replace(/\r\n?/g, "\n");
    return { text, version, usesCrlf: /\r\0?\n/.test(utf8) };
  }
}
