import { expect, test } from 'vitest';
import { stationParts } from '../../test/support/station-parts.ts';
import { cameraHandlers } from './handlers.ts';
import { tidySource, withoutPassword } from './source-address.ts';

test.each([
  'rtsp://admin:s3cret@10.0.0.2/live',
  'rtsp://admin:a@b#c/s3cret %41@cam.local:554/live',
  'rtsp://me@example.org:s3cret@cam/live',
  'http://cam/snap.cgi?user=admin&password=s3cret&channel=0',
  'rtsp://cam/user=admin_password=s3cret_channel=1',
])('the password of %s is never shown', (source) => {
  expect(withoutPassword(source)).not.toContain('s3cret');
});

test('sources are tidied, and a wrong one is refused without being quoted', () => {
  expect(tidySource(' "RTSP://cam/Live" \r\n')).toBe('rtsp://cam/Live');
  expect(tidySource('clips/a b.mp4', '/home')).toBe('/home/clips/a b.mp4');
  for (const wrong of ['rtps://admin:s3cret@cam', 'admin:s3cret@cam/live', '192.168.1.4:554/live', 'rtsp:/cam']) {
    expect(() => tidySource(wrong)).toThrow(/^That camera address is not understood/);
  }
});

test('a camera keeps its id and its past through removal, and its password through a change', async () => {
  const hub = stationParts();
  const handlers = cameraHandlers({ ...hub, probe: async () => {} });
  const source = 'rtsp://admin:s3cret@cam/live';
  const shown = await handlers.changeCamera({ camera: ' PORCH ', source, check: true });
  await handlers.changeCamera({ camera: hub.porch, source: shown.setup.source, door: true, check: true });
  expect(JSON.stringify(handlers.describeCameras({}, hub.caller()))).not.toContain('s3cret');
  expect(stationParts(hub.dataFolder).cameras.watched()[0]).toMatchObject({ source, door: true, outdoor: true });

  expect(() => hub.cameras.add({ name: 'porch', source })).toThrow('already a camera named Porch');
  expect(() => hub.cameras.change('Hall', { name: 'Porch' })).toThrow('already a camera named Porch');
  hub.cameras.remove('Porch');
  expect(handlers.listCameras({}, hub.caller()).cameras.map(({ name }) => name)).toEqual(['Hall']);
  expect(hub.cameras.add({ name: 'Porch', source }).id).toBe(hub.porch);
});

test('a camera that gives no video is not added, and the 65th is refused', async () => {
  const hub = stationParts();
  const { addCamera } = cameraHandlers({ ...hub, probe: () => Promise.reject(new Error('No answer.')) });
  await expect(addCamera({ name: 'Shed', source: '/dev/video9', check: true })).rejects.toThrow('No answer.');
  for (let i = 2; i < 64; i++) await addCamera({ name: `Camera ${i}`, source: '/dev/video9', check: false });
  await expect(addCamera({ name: 'Shed', source: '/dev/video9', check: false })).rejects.toMatchObject({
    code: 'limit',
  });
});
