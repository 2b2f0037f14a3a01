import { gstreamerPlugins, type ProgramLayer } from '../layer.ts';

export const cameraNode: ProgramLayer = {
  packages: {
    'libgstreamer1.0-0': ['usr/lib/**'],
    'libgstreamer-plugins-base1.0-0': ['usr/lib/*/libgst{app,video}-*'],
    'gstreamer1.0-plugins-base': gstreamerPlugins('app', 'videoconvertscale', 'videorate'),
    'gstreamer1.0-plugins-good': gstreamerPlugins('jpeg', 'video4linux2'),
    'gstreamer1.0-plugins-bad': gstreamerPlugins('videoparsersbad'),
  },
  leaveOut: ['**/gst-ptp-helper', '**/libgst{check,coretracers}*'],
  nodeModules: ['koffi', 'sharp'],
  models: false,
  units: { 'timers.target': ['watchful-update.timer'] },
};
