// What differs between Node and a browser. These values are the browser's, and node.ts replaces them.

export interface FileSystem {
  absolute(path: string): string;
  /** The name of a folder ends with `/`. */
  list(folder: string): string[];
  read(path: string): Uint8Array;
  /** A text that changes when the file or folder does. */
  stamp(path: string): string;
}

interface Platform {
  readModule(url: URL): Promise<Response | BufferSource>;
  fileSystem: FileSystem | null;
}

export const platform: Platform = {
  readModule: (url) => fetch(url),
  fileSystem: null,
};
