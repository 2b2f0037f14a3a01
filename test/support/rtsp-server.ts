// GStreamer's own RTSP server, as a program. rtsp-camera.ts runs it, and describes its argument.
import koffi from 'koffi';

const { port, mounts, login } = JSON.parse(process.argv[2]);
const library = koffi.load('libgstrtspserver-1.0.so.0');
const P = 'void *';
const call = (name, result, ...args) => {
  const types = args.map((value) => (typeof value === 'string' ? 'str' : typeof value === 'number' ? 'int' : P));
  return library.func(name, result, types)(...args);
};
const [BOOLEAN_TYPE, DIGEST] = [20n, 2];

call('gst_init', 'void', null, null);
const server = call('gst_rtsp_server_new', P);
call('gst_rtsp_server_set_address', 'void', server, '127.0.0.1');
call('gst_rtsp_server_set_service', 'void', server, String(port));
call('gst_rtsp_server_set_backlog', 'void', server, 64);
const points = call('gst_rtsp_server_get_mount_points', P, server);

for (const [path, launch] of Object.entries(mounts)) {
  const factory = call('gst_rtsp_media_factory_new', P);
  call('gst_rtsp_media_factory_set_launch', 'void', factory, `( ${launch} )`);
  if (login) {
    const addRole = library.func('void gst_rtsp_media_factory_add_role(void *, str, str, ...)');
    const yes = ['size_t', BOOLEAN_TYPE, 'int', 1];
    addRole(factory, 'viewer', 'media.factory.access', ...yes, 'str', 'media.factory.construct', ...yes, P, null);
  }
  call('gst_rtsp_mount_points_add_factory', 'void', points, path, factory);
}

if (login) {
  const auth = call('gst_rtsp_auth_new', P);
  const token = call('gst_rtsp_token_new_empty', P);
  call('gst_rtsp_token_set_string', 'void', token, 'media.factory.role', 'viewer');
  call('gst_rtsp_auth_set_supported_methods', 'void', auth, DIGEST);
  call('gst_rtsp_auth_add_digest', 'void', auth, login.user, login.password, token);
  call('gst_rtsp_server_set_auth', 'void', server, auth);
}

if (!call('gst_rtsp_server_attach', 'uint', server, null)) process.exit(1);
console.log(call('gst_rtsp_server_get_bound_port', 'int', server));
library.func('g_main_loop_run', 'void', [P]).async(call('g_main_loop_new', P, null, 0), () => {});
// It ends with whoever started it.
process.stdin.resume().on('end', () => process.kill(process.pid, 'SIGKILL'));
