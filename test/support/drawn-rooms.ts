// Drawings of a home, for pages that need pictures but may show no footage.
import sharp from 'sharp';

const rect = (x, y, width, height, fill, round = 0) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}" rx="${round}"/>`;
const disc = (x, y, radius, fill) => `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`;
const walls = (wall, floor, y = 290) => rect(0, 0, 640, y, wall) + rect(0, y, 640, 400 - y, floor);
const pane = (x, y, width, height) =>
  rect(x, y, width, height, '#fff', 4) +
  rect(x + 8, y + 8, width / 2 - 12, height - 16, '#b9dcec') +
  rect(x + width / 2 + 4, y + 8, width / 2 - 12, height - 16, '#b9dcec');
const plant = (x, y) =>
  disc(x - 18, y - 62, 24, '#5f9468') +
  disc(x + 16, y - 70, 27, '#4c8158') +
  disc(x - 2, y - 98, 23, '#6ea476') +
  rect(x - 22, y - 44, 44, 44, '#c0714b', 6);
const tree = (x, y, size) => rect(x - 8, y, 16, size * 1.7, '#7b5b3f') + disc(x, y, size, '#4f8a5b');

export const ROOMS = {
  porch: [
    walls('#d9c3a5', '#a9a39a', 310),
    pane(50, 80, 130, 130),
    rect(250, 50, 150, 260, '#fff', 4) + rect(262, 62, 126, 248, '#2f6b5c') + rect(284, 86, 82, 60, '#b9dcec', 4),
    disc(372, 200, 6, '#e8c66a') + rect(430, 96, 20, 36, '#ffe9a8', 6) + rect(255, 322, 140, 26, '#7d6248', 4),
    plant(560, 330),
  ],
  lounge: [
    walls('#ece4d6', '#c49a6c'),
    pane(400, 50, 170, 140) + rect(140, 70, 120, 84, '#6b5644', 3) + rect(147, 77, 106, 70, '#e3b778'),
    rect(120, 330, 400, 50, '#e9dcc3', 25) + rect(80, 195, 240, 80, '#587a96', 18),
    rect(62, 240, 276, 72, '#48677f', 16) + rect(104, 216, 50, 44, '#e7b95c', 10),
    plant(585, 315),
  ],
  kitchen: [
    walls('#e3ebe4', '#cfc6b8', 310),
    pane(215, 50, 160, 120) + rect(30, 40, 150, 100, '#87a896', 4) + rect(20, 205, 440, 12, '#7a5c42'),
    [0, 1, 2, 3].map((at) => rect(24 + at * 109, 217, 105, 98, '#87a896') + rect(62 + at * 109, 230, 30, 5, '#fff')),
    rect(490, 70, 115, 248, '#f7f8f8', 8) + rect(490, 160, 115, 3, '#c3c8c9') + rect(80, 172, 36, 33, '#c9553f', 8),
  ],
  garden: [
    walls('#c4e2f0', '#86b56d', 250),
    disc(540, 66, 32, '#ffe9a0') + tree(120, 125, 70) + tree(430, 160, 46),
    Array.from({ length: 22 }, (_, at) => rect(at * 30, 190, 22, 74, '#f3ede1', 8)),
    rect(470, 300, 130, 14, '#8a6544', 4) + rect(482, 314, 10, 30, '#8a6544') + rect(578, 314, 10, 30, '#8a6544'),
  ],
};

const COATS = ['#c9553f', '#3d5f8f', '#d9a13b', '#6b4c8a'];
const SUBJECTS = {
  person: (x, coat) =>
    rect(x - 24, 270, 21, 100, '#33404d', 9) +
    rect(x + 3, 270, 21, 100, '#33404d', 9) +
    rect(x - 34, 178, 68, 112, coat, 24) +
    disc(x, 146, 26, '#4a3528') +
    disc(x, 153, 22, '#e0b08c'),
  dog: (x) =>
    [-46, -26, 18, 36].map((leg) => rect(x + leg, 335, 12, 38, '#8d5a2b', 5)).join('') +
    rect(x - 50, 305, 100, 44, '#b97a3c', 20) +
    disc(x + 54, 298, 22, '#b97a3c') +
    rect(x + 60, 295, 30, 16, '#b97a3c', 8) +
    rect(x + 36, 280, 14, 32, '#74461f', 7),
};

/** A JPEG of the room, with a person or a dog in it if asked. `variant` moves and dresses them. */
export function drawRoom(room: keyof typeof ROOMS, subject = '', variant = 0): Promise<Buffer> {
  const figure = SUBJECTS[subject]?.(200 + ((variant * 97) % 280), COATS[variant % COATS.length]) ?? '';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="400">${ROOMS[room].flat().join('')}${figure}</svg>`;
  return sharp(Buffer.from(svg)).jpeg({ quality: 85 }).toBuffer();
}
