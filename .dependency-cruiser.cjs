const OURS = '^(firmware|services|build|flash|board|overlays|test)/';
const TESTS = '\\.test\\.tsx?$';

/** Source under `from` may import, of our own code, only what `allowed` matches. */
const only = (name, from, allowed) => ({
  name,
  severity: 'error',
  from: { path: from, pathNot: TESTS },
  to: { path: OURS, pathNot: allowed },
});

module.exports = {
  forbidden: [
    { name: 'no-cycle', severity: 'error', from: {}, to: { circular: true } },
    only('protocol-stands-alone', '^firmware/protocol/', '^firmware/protocol/'),
    only('firmware-knows-no-service', '^firmware/', '^firmware/'),
    only('media-serves-the-node-too', '^firmware/media/', '^firmware/(protocol|media)/'),
    only('cloud-knows-only-the-protocol', '^services/cloud/', '^(services/cloud|firmware/protocol)/'),
    only('app-knows-only-the-protocol', '^services/app/', '^(services/app|firmware/protocol)/'),
    only(
      'node-knows-protocol-and-media',
      '^services/camera-node/',
      '^(services/camera-node|firmware/(protocol|media))/',
    ),
  ],
  options: { parser: 'swc', includeOnly: OURS, skipAnalysisNotInRules: true },
};
