import { globSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';

const root = join(import.meta.dirname, '..');
const inputsFile = join(root, 'dist', 'inputs.json');

/** Packages that load native code or files of their own, and so stay in node_modules. */
const UNBUNDLED = [
  'koffi',
  'onnxruntime-node',
  'sharp',
  '@tensorflow/*',
  'oidc-provider',
  'pg-native',
  'ssh2',
  'bufferutil',
  'utf-8-validate',
];

/** `name.entry.ts` becomes `dist/name.js`, and `name.browser.tsx` or `.css` becomes `dist/browser/name.js` or `.css`. */
function entryPoints(kind: 'entry' | 'browser'): { in: string; out: string }[] {
  const files = globSync(`{firmware,services,flash}/**/*.${kind}.{ts,tsx,css,png}`, { cwd: root });
  return files.map((file) => ({ in: file, out: basename(file).replace(/\..*/, '') }));
}

const changedMs = (path: string): number | undefined => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs;

function isFresh(): boolean {
  if (changedMs('dist/inputs.json') === undefined) return false;
  const inputs: Record<string, number> = JSON.parse(readFileSync(inputsFile, 'utf8'));
  return Object.entries(inputs).every(([path, ms]) => changedMs(path) === ms);
}

/** Builds `dist/` unless nothing that it was built from has changed. */
export async function ensureBundles(): Promise<void> {
  if (isFresh()) return;
  const { build } = await import('esbuild');
  // Folders count as inputs too, so that a new entry point is noticed.
  const sources = globSync(['{firmware,services,build,flash,board,overlays}/**', 'package-lock.json'], { cwd: root });
  const inputs = Object.fromEntries(sources.filter((p) => !p.includes('.test.')).map((p) => [p, changedMs(p)]));
  const common = { absWorkingDir: root, bundle: true, splitting: true, format: 'esm', logLevel: 'error' } as const;
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  const results = await Promise.all([
    build({
      ...common,
      metafile: true,
      entryPoints: entryPoints('entry'),
      outdir: 'dist',
      platform: 'node',
      target: 'node24',
      external: UNBUNDLED,
      minifyWhitespace: true,
      lineLimit: 160,
      legalComments: 'external',
      define: { __filename: 'import.meta.filename' },
      banner: {
        js: "import{createRequire as __require_from}from'node:module';const require=__require_from(import.meta.url);",
      },
    }),
    build({
      ...common,
      metafile: true,
      entryPoints: entryPoints('browser'),
      outdir: 'dist/browser',
      target: 'es2022',
      minify: true,
      loader: { '.svg': 'file', '.png': 'copy' },
    }),
  ]);
  for (const file of globSync(join(root, 'dist/browser/*.{js,css}'))) {
    writeFileSync(`${file}.gz`, gzipSync(readFileSync(file), { level: 9 }));
  }
  // For the bill of materials: the packages that have code in the bundles, by their paths in package-lock.json.
  const used = results.flatMap(({ metafile }) => Object.values(metafile.outputs).flatMap((o) => Object.keys(o.inputs)));
  const packages = used.flatMap((path) => /node_modules\/(?:.*node_modules\/)?(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  writeFileSync(join(root, 'dist', 'packages.json'), JSON.stringify([...new Set(packages)].sort()));
  writeFileSync(inputsFile, JSON.stringify(inputs));
}
