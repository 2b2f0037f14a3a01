// The bill of materials, in CycloneDX. The licences' own texts go into the image, under /usr/share/doc.
import { existsSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Board } from '../../board/board.ts';
import type { Release } from '../../firmware/system/box-machine.ts';
import { GRAPHS } from '../../firmware/vision/models/catalogue.ts';
import manifest from '../../package.json' with { type: 'json' };
import type { UnpackedPackage } from './debian.ts';
import { type Locked, lockedPackages, NODE, nameAt, withNeeds } from './program.ts';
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

/** Every package that the bundles may have been made from. */
function npmMaterials({ architecture }: Board, { components, notices }: Materials): void {
  const isShipped = (name: string) =>
    !manifest.testTools.includes(name) && !/^(@types\/|@tensorflow\/|esbuild$)/.test(name);
  const locked = lockedPackages();
  for (const path of withNeeds(Object.keys(manifest.devDependencies).filter(isShipped), architecture).sort()) {
    const entry = locked[path] as Locked;
    const [name, { version, license = 'Not stated by the package' }] = [nameAt(path), entry];
    components.push({
      type: 'library',
      name,
      version,
      purl: `pkg:npm/${name.replace('@', '%40')}@${version}`,
      licenses: licensed(license),
    });
    // A package for one platform is not installed on every builder. Where it is shipped, its notices are with it.
    if (entry.os || !existsSync(projectPath(path))) continue;
    for (const file of globSync('{LICEN[CS]E,[Ll]icen[cs]e,NOTICE}{,.*}', { cwd: projectPath(path) })) {
      notices.set(join('usr/share/doc/npm', `${name}@${version}`, file), {
        bytes: readFileSync(projectPath(path, file)),
      });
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
