import { cameraNode } from '../camera-node/layer.ts';
import { gstreamerPlugins, type ProgramLayer } from '../layer.ts';

export const hub: ProgramLayer = {
  packages: {
    ...cameraNode.packages,
    'gstreamer1.0-plugins-base': gstreamerPlugins(
      'app',
      'playback',
      'typefindfunctions',
      'videoconvertscale',
      'videorate',
    ),
    'gstreamer1.0-plugins-good': gstreamerPlugins(
      'isomp4',
      'jpeg',
      'multipart',
      'png',
      'rtp',
      'rtpmanager',
      'rtsp',
      'udp',
      'video4linux2',
    ),
    'gstreamer1.0-plugins-bad': gstreamerPlugins('jpegformat', 'v4l2codecs', 'videoparsersbad'),
    'gstreamer1.0-plugins-ugly': gstreamerPlugins('x264'),
    'gstreamer1.0-libav': gstreamerPlugins('libav'),
    // For rtsps.
    'glib-networking': ['usr/lib/*/gio/modules/libgiognutls.so'],
  },
  leaveOut: cameraNode.leaveOut,
  nodeModules: ['koffi', 'oidc-provider', 'onnxruntime-node', 'sharp', 'ssh2'],
  models: true,
  units: { 'sockets.target': ['watchful-redirect.socket'] },
};
