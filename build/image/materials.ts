// The bill of materials, in CycloneDX. The licences' own texts go into the image, under /usr/share/doc.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Board } from '../../board/board.ts';
import type { Release } from '../../firmware/system/box-machine.ts';
import { GRAPHS } from '../../firmware/vision/models/catalogue.ts';
import type { UnpackedPackage } from './debian.ts';
import { type Locked, lockedPackages, NODE, nameAt, withNeeds } from './program.ts';
import { PROGRAM_LAYERS } from './root.ts';
import { projectPath } from './stage.ts';
import { filesOf, Tree } from './tree.ts';

interface Component {
  type: 'library' | 'machine-learning-model' | 'platform';
  name: string;
  version: string;
  purl?: string;
  licenses: { license: { name: string } }[];
}

export interface Materials {
  components: Component[];
  notices: Tree;
}

const licensed = (...names: string[]) => names.map((name) => ({ license: { name } }));

function debianMaterials(shipped: Tree[], packages: UnpackedPackage[], { components, notices }: Materials): void {
  const used = new Set(shipped.flatMap((tree) => [...tree.values()].map(({ from }) => from)));
  const docs = filesOf(packages).pick(['usr/share/doc/*', 'usr/share/doc/*/copyright']);
  for (const { name, version } of new Map(packages.map((entry) => [entry.name, entry])).values()) {
    if (!used.has(name)) continue;
    // Packages of one source often share a folder of documents.
    const folder = docs.get(`usr/share/doc/${name}`);
    const copyright = docs.get(`usr/share/doc/${folder && 'link' in folder ? folder.link : name}/copyright`);
    const text = copyright && 'cached' in copyright ? readFileSync(copyright.cached, 'utf8') : '';
    const path = `usr/share/doc/${name}/copyright`;
    if (text) notices.set(path, { bytes: text });
    const named = [...text.matchAll(/^License: *(\S.*)$|common-licenses\/([\w.-]*\w)/gm)].map(([, field, file]) =>
      (field ?? file ?? '').trim(),
    );
    const licenses = licensed(
      ...(named.length > 0 ? new Set(named) : [text ? `See /${path}` : 'Not stated by the package']),
    );
    components.push({
      type: 'library',
      name,
      version,
      purl: `pkg:deb/debian/${name}@${encodeURIComponent(version)}`,
      licenses,
    });
  }
}

/** The lock file leaves out a licence that is given in npm's older form. */
function listedLicence(path: string): string {
  const { licenses } = JSON.parse(readFileSync(projectPath(path, 'package.json'), 'utf8'));
  return licenses?.[0]?.type ?? 'Not stated by the package';
}

/** The packages that have code in the bundles, and those that lie beside them, which carry their own notices. */
function npmMaterials({ architecture, program }: Board, { components, notices }: Materials): void {
  const bundled: string[] = JSON.parse(readFileSync(projectPath('dist/packages.json'), 'utf8'));
  const beside = withNeeds(PROGRAM_LAYERS[program].nodeModules, architecture);
  const locked = lockedPackages();
  const listed = new Set<string>();
  for (const path of [...bundled, ...beside].sort()) {
    const [name, { version, license = listedLicence(path) }] = [nameAt(path), locked[path] as Locked];
    const purl = `pkg:npm/${name.replace('@', '%40')}@${version}`;
    if (!listed.has(purl)) components.push({ type: 'library', name, version, purl, licenses: licensed(license) });
    listed.add(purl);
  }
  for (const path of bundled) {
    const folder = join('usr/share/doc/npm', `${nameAt(path)}@${locked[path]?.version}`);
    for (const file of readdirSync(projectPath(path)).filter((name) => /^(licen[cs]e|copying|notice)/i.test(name))) {
      notices.set(join(folder, file), { bytes: readFileSync(projectPath(path, file)) });
    }
  }
}

export function listMaterials(board: Board, shipped: Tree[], packages: UnpackedPackage[], runtime?: string): Materials {
  const version = runtime ? 'the builder’s own' : (NODE[board.architecture].tarball.split('@')[1] ?? '');
  const materials: Materials = {
    components: [{ type: 'platform', name: 'Node.js', version, licenses: licensed('MIT') }],
    notices: new Tree(),
  };
  debianMaterials(shipped, packages, materials);
  npmMaterials(board, materials);
  for (const { title, tarball } of board.program === 'hub' ? Object.values(GRAPHS) : []) {
    materials.components.push({
      type: 'machine-learning-model',
      name: title,
      version: tarball,
      licenses: licensed('Apache-2.0'),
    });
  }
  return materials;
}

export function billOfMaterials({ board, version }: Release, { components }: Materials): object {
  const component = { type: 'firmware', name: `watchful-${board}`, version, licenses: licensed('Apache-2.0') };
  return { bomFormat: 'CycloneDX', specVersion: '1.6', version: 1, metadata: { component }, components };
}
