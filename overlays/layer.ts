/** Debian packages, and the files of each that are shipped. The libraries that those files link to follow. */
export type PackageFiles = Record<string, string[]>;

export const WHOLE = ['**'];

/** One layer of the root file system. Its own files are in the `root` folder beside its declaration. */
export interface Layer {
  packages: PackageFiles;
  /** Files of `packages` that are not shipped after all. */
  leaveOut?: string[];
  /** Symbolic links, and where they point. */
  links?: Record<string, string>;
  /** Empty folders. */
  folders?: string[];
  /** systemd targets, and the units that each starts. */
  units?: Record<string, string[]>;
}

export interface ProgramLayer extends Layer {
  /** The npm packages that the bundles load from node_modules. */
  nodeModules: string[];
  models: boolean;
}

export const gstreamerPlugins = (...names: string[]): string[] =>
  names.map((name) => `usr/lib/*/gstreamer-1.0/libgst${name}.so`);
