// The stations that the labelled questions are about. Each has names, but no history.
import { Readable } from 'node:stream';
import { applyImport, planImport } from '../../firmware/history/import.ts';
import { HistoryFile } from '../../firmware/history/import-file.ts';
import { History } from '../../firmware/history/store.ts';
import { scratchFolder } from '../support/scratch.ts';

/** A camera is `name/room/flags`, where o is outdoor and d is door. */
export const HOMES = {
  cottage: {
    name: 'Birch Lane',
    timezone: 'Europe/London',
    now: '2026-03-11T16:30:00Z', // Wednesday
    cameras:
      "Porch/porch/od, Patio door/garden/od, Lounge/lounge, Kitchen/kitchen, Landing/landing, Mum's bedroom/bedroom, Drive/drive/o",
    named:
      'dog:Biscuit, cat:Zoë, thing:reading glasses, thing:walking stick, thing:handbag, thing:TV remote, scene:snow, scene:stove on, scene:side gate open',
  },
  cafe: {
    name: 'Bean There Café',
    timezone: 'America/Los_Angeles',
    now: '2026-03-09T21:15:00Z', // Monday at 14:15, the day after the clocks went forward
    cameras:
      'Street door/entrance/d, Counter/counter, Seating/dining area, Storeroom/storage, Alley/alley/o, Terrace/patio/o, Office/office',
    named:
      'thing:tip jar, thing:card reader, thing:step ladder, thing:mop, scene:freezer door open, scene:rain, scene:shutter down',
  },
  ranch: {
    name: 'Casa Peña',
    timezone: 'America/Chicago',
    now: '2026-07-18T02:40:00Z', // Friday at 21:40
    cameras:
      'Doorbell/front porch/od, Mudroom/mudroom/d, Family room/family room, Cocina/kitchen, Nursery/nursery, Basement/basement, Pool/backyard/o, Barn/barn, Carport/driveway/o, 書斎/study',
    named:
      'dog:Señor Bigotes, dog:Luna, cat:Мурка, thing:car keys, thing:backpack, thing:iPad, thing:package, scene:barn door open, scene:pool cover off, scene:fog',
  },
  flat: {
    name: 'Flat 4B',
    timezone: 'Australia/Sydney',
    now: '2026-09-20T00:45:00Z', // Sunday at 10:45
    cameras:
      'Entry/hall/d, Living/living room, Kitchen cam/kitchen, Balcony/balcony/o, Study/office, Garage/garage, Back yard/back yard/od',
    named:
      'cat:Pickle, dog:Max, thing:wallet, thing:phone, thing:keys, thing:umbrella, thing:pill box, scene:rain, scene:garage door open, scene:lights on',
  },
  townhouse: {
    name: 'Lindenstraße 12',
    timezone: 'Europe/Berlin',
    now: '2026-10-27T19:20:00Z', // Tuesday at 20:20, two days after the clocks went back
    cameras:
      "Front/front door/od, Upstairs hall/upstairs hallway, Downstairs hall/downstairs hallway, Oma's room/guest bedroom, Küche/kitchen, Den/den, Cam 7/laundry, Side gate/side yard/o, Garden/garden/o, Back porch/back porch/od",
    named:
      "dog:Bear, cat:Mr Whiskers, cat:小白, thing:walker, thing:Oma's glasses, thing:school bag, thing:laptop, thing:dog lead, scene:bins out, scene:water on the floor, scene:snowing",
  },
  hardware: {
    name: 'Okafor & Sons',
    timezone: 'Africa/Lagos',
    now: '2026-05-14T17:50:00Z', // Thursday at 18:50
    cameras:
      'Main entrance/entrance/d, Staff door/back room/d, Till 1/checkout, Till 2/checkout, Aisles/sales floor, Warehouse/warehouse, Car park/parking lot/o, Dock/loading dock/o',
    named:
      'cat:Rivet, thing:pallet jack, thing:scanner, thing:cash box, thing:clipboard, scene:roller door open, scene:wet floor, scene:rain',
  },
  bungalow: {
    name: "Dad's place",
    timezone: 'America/Denver',
    now: '2026-12-07T16:05:00Z', // Monday at 09:05
    cameras:
      'Front porch/porch/od, Side entrance/carport/od, TV room/living room, Kitchen/kitchen, Corridor/hallway, Master bedroom/bedroom, Workshop/workshop, Driveway/driveway/o, Deck/back yard/o',
    named:
      'dog:Daisy, cat:Tiger, thing:hearing aids, thing:cane, thing:dentures, thing:cell phone, thing:remote control, scene:snow, scene:fridge open, scene:porch light on',
  },
  salon: {
    name: 'Studio Élan',
    timezone: 'Europe/Dublin',
    now: '2026-08-22T14:10:00Z', // Saturday at 15:10
    cameras:
      'Shop door/entrance/d, Reception/reception, Salon floor/shop floor, Back room/stockroom, Rear lane/alley/o, Staff kitchen/kitchen',
    named: 'dog:Coco, thing:appointment book, thing:card machine, thing:spare keys, scene:shutters closed, scene:rain',
  },
  farm: {
    name: 'Høgda',
    timezone: 'Europe/Oslo',
    now: '2026-04-16T11:00:00Z', // Thursday at 13:00
    cameras:
      'Main door/porch/od, Kitchen/kitchen, Stue/living room, Hall/hall, Cellar/cellar, Stable/stable, Yard/yard/o, Garage/garage, Boot room/boot room/d',
    named:
      'dog:Bjørn, dog:Tess, cat:Salem, thing:keys, thing:sunglasses, thing:toolbox, thing:wallet, scene:rain, scene:snow, scene:gate open, scene:garage door open',
  },
  bookshop: {
    name: 'Marginalia Books',
    timezone: 'America/Toronto',
    now: '2026-06-10T20:25:00Z', // Wednesday at 16:25
    cameras:
      'Front entrance/entrance/d, Cash desk/checkout, Main floor/shop floor, Reading room/reading room, Basement stock/storeroom, Back alley/alley/o',
    named: 'cat:Dickens, thing:step stool, thing:price gun, thing:keys, scene:back door open, scene:rain',
  },
  villa: {
    name: 'Villa Aurélie',
    timezone: 'Europe/Paris',
    now: '2026-02-17T18:45:00Z', // Tuesday at 19:45
    cameras:
      "Entrée/porch/od, Conservatory door/garden/od, Salon/living room, Cuisine/kitchen, Dining room/dining room, Stairs/stairs, Léo's room/playroom, Utility/utility room, Courtyard/driveway/o",
    named:
      'dog:Ödön, cat:Mimi, cat:Γάτος, thing:house keys, thing:glasses, thing:gym bag, thing:headphones, scene:rain, scene:oven on, scene:gate open',
  },
  clinic: {
    name: 'Harbour Vets',
    timezone: 'Pacific/Auckland',
    now: '2026-11-20T02:30:00Z', // Friday at 15:30
    cameras:
      'Front door/entrance/d, Waiting room/waiting room, Pharmacy/dispensary, Kennels/kennels, Supply room/storeroom, Parking/car park/o, Rear door/loading area/od',
    named: 'thing:microchip scanner, thing:trolley, thing:petty cash tin, scene:fridge door open, scene:rain',
  },
  duplex: {
    name: 'Juniper Court',
    timezone: 'America/New_York',
    now: '2026-05-25T23:15:00Z', // Monday at 19:15
    cameras:
      'Front steps/porch/od, Kitchen door/patio/od, Great room/living room, Kitchen/kitchen, Foyer/entryway, Home office/office, Garage/garage, Street/driveway/o, Guest suite/guest room',
    named:
      'dog:Waffles, cat:Noodle, thing:keys, thing:purse, thing:laptop, thing:baby monitor, thing:inhaler, scene:rain, scene:garage door open, scene:trash cans out',
  },
  bakery: {
    name: 'Rise Bakery',
    timezone: 'Europe/London',
    now: '2026-10-01T13:40:00Z', // Thursday at 14:40
    cameras:
      'Shop entrance/entrance/d, Counter/counter, Bakehouse/kitchen, Dry store/stockroom, Yard/back yard/o, Tables/seating area',
    named: 'thing:float bag, thing:van keys, thing:scales, scene:oven door open, scene:yard gate open, scene:rain',
  },
  annex: {
    name: 'Orchard Annex',
    timezone: 'Asia/Kolkata',
    now: '2026-01-24T12:30:00Z', // Saturday at 18:00
    cameras:
      "Main gate/gate/o, Veranda/porch/od, Drawing room/living room, Kitchen/kitchen, Passage/hallway, Nani's room/bedroom, Terrace/roof/o, Back door/backyard/od, Pooja room/prayer room",
    named:
      'dog:Sheru, cat:बिल्लू, thing:spectacles, thing:walking stick, thing:medicine box, thing:mobile, thing:scooter keys, scene:rain, scene:gate open, scene:geyser on',
  },
  gym: {
    name: 'Northside Gym',
    timezone: 'America/Vancouver',
    now: '2026-11-03T03:50:00Z', // Monday at 19:50, the day after the clocks went back
    cameras:
      'Entrance/entrance/d, Front desk/reception, Weights/weight room, Studio/studio, Equipment closet/storage, Lot/parking lot/o, Fire exit/back door/od',
    named: 'thing:first aid kit, thing:speaker, thing:master key, scene:wet floor, scene:snow, scene:lights on',
  },
  lakehouse: {
    name: 'Loon Point',
    timezone: 'America/Halifax',
    now: '2026-08-06T15:20:00Z', // Thursday at 12:20
    cameras:
      'Front door/front porch/od, Deck door/deck/od, Kitchen/kitchen, Sunroom/sunroom, Rec room/basement, Upstairs landing/landing, Boathouse/boathouse, Lane/driveway/o, Living room/living room',
    named:
      'dog:Moose, cat:Café, thing:boat keys, thing:binoculars, thing:wallet, thing:EpiPen, thing:reading glasses, scene:rain, scene:fog, scene:boathouse door open',
  },
  florist: {
    name: 'Stem & Thorn',
    timezone: 'Europe/Lisbon',
    now: '2026-02-13T17:35:00Z', // Friday at 17:35
    cameras:
      'Entrance/entrance/d, Showroom/shop floor, Checkout/checkout, Workroom/workshop, Cold room/cold room, Delivery bay/loading bay/o',
    named: 'dog:Fado, thing:secateurs, thing:order book, thing:keys, scene:cold room door open, scene:rain',
  },
  maisonette: {
    name: 'Quayside',
    timezone: 'Europe/Amsterdam',
    now: '2026-03-30T18:05:00Z', // Monday at 20:05, the day after the clocks went forward
    cameras:
      'Front door/porch/od, Garden door/back garden/od, Hallway/hallway, Kitchen/kitchen, Sitting room/living room, Attic office/study, Bike shed/shed, Bedroom/bedroom, Parking/driveway/o',
    named:
      'dog:Joop, cat:Saartje, thing:keys, thing:wallet, thing:bike helmet, thing:e-reader, thing:glasses, scene:rain, scene:window open, scene:heater on',
  },
  minimart: {
    name: 'Lucky Mart',
    timezone: 'Asia/Singapore',
    now: '2026-07-08T13:10:00Z', // Wednesday at 21:10
    cameras:
      'Front/entrance/d, Cashier/checkout, Aisle 1/shop floor, Aisle 2/shop floor, Store room/stockroom, Back lane/alley/o',
    named: 'cat:招财, thing:trolley, thing:barcode scanner, thing:keys, scene:chiller open, scene:rain',
  },
};
export type Home = keyof typeof HOMES;

export async function viewOf(home: Home) {
  const { name, timezone, now, cameras, named } = HOMES[home];
  const span = { from: '2026-01-01T00:00:00Z', to: '2026-01-01T00:01:00Z' };
  const records = [
    { type: 'station', format: 1, name, timezone },
    ...cameras.split(', ').map((camera, i) => {
      const [name, room, flags = ''] = camera.split('/');
      return { type: 'camera', id: `c${i}`, name, room, outdoor: flags.includes('o'), door: flags.includes('d') };
    }),
    ...named.split(', ').map((each, i) => {
      const [label, name] = each.split(':');
      return { type: 'moment', id: `m${i}`, camera: 'c0', label, name, ...span };
    }),
  ];
  const history = new History(scratchFolder());
  const lines = Buffer.from(records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  const file = await HistoryFile.read(Readable.from([lines]), () => {});
  await applyImport(file, planImport(file, history), history, () => {});
  file.close();
  return history.view('all', Date.parse(now));
}
