import { phraseList } from './pattern.ts';

export interface PlaceKind {
  /** The first is the kind's name. */
  phrases: string[];
  /** Kinds to try when no camera is of this one. */
  near: string[];
}

const kind = (phrases: string, near = ''): PlaceKind => ({
  phrases: phraseList(phrases),
  near: near ? phraseList(near) : [],
});

/** Each row is one kind of place, under all its common names. */
export const PLACE_KINDS: PlaceKind[] = [
  kind('front door, main door, front entrance, main entrance, street door, doorbell, shop door', 'porch, entrance'),
  kind('porch, front porch, doorstep, front step, front steps, stoop, front stoop', 'front door, entrance'),
  kind('entrance, entry, entryway, entranceway, way in, storefront, shopfront', 'front door, porch'),
  kind('back door, rear door, back entrance, rear entrance, back porch, back step, rear exit'),
  kind('side door, side entrance'),
  kind('patio door, sliding door, french doors, garden door'),
  kind('gate, front gate, main gate'),
  kind('side gate'),
  kind('back gate, rear gate'),
  kind('kitchen, kitchenette, galley'),
  kind('living room, lounge, sitting room, front room, lounge room, living area, parlor, parlour', 'family room'),
  kind('family room, den, tv room, snug', 'living room'),
  kind('dining room, dining area'),
  kind('hallway, hall, corridor, passage, passageway, entrance hall, front hall, foyer, vestibule'),
  kind('lobby, reception, front desk, waiting room, waiting area, reception desk'),
  kind('landing'),
  kind('stairs, staircase, stairway, stairwell'),
  kind('bedroom'),
  kind('master bedroom, main bedroom, primary bedroom'),
  kind('guest room, spare room, guest bedroom, spare bedroom'),
  kind('nursery, baby room'),
  kind('playroom, kids room, children room'),
  kind('game room, games room, rec room'),
  kind('bathroom, restroom, washroom, toilet, loo, lavatory, shower, bath, wc, ensuite, powder room'),
  kind('office, study, home office, back office'),
  kind('basement, cellar'),
  kind('attic, loft'),
  kind('laundry room, laundry, utility room, utility'),
  kind('mudroom, boot room'),
  kind('pantry, larder'),
  kind('closet, wardrobe, cupboard'),
  kind('conservatory, sunroom'),
  kind('garage'),
  kind('carport'),
  kind('workshop, workroom'),
  kind('studio'),
  kind('gym'),
  kind('shed, garden shed'),
  kind('barn, stable, stables'),
  kind('greenhouse'),
  kind('driveway, drive, front drive, forecourt'),
  kind('parking lot, car park, parking, parking area, lot'),
  kind('backyard, back garden, rear garden, rear yard, back lawn', 'garden'),
  kind(
    'out back, out the back, round the back, at the back, in the back, in back, back of the house',
    'backyard, garden, back door, stockroom, alley, loading bay',
  ),
  kind('front yard, front garden, front lawn'),
  kind('side yard'),
  kind('garden, yard, lawn', 'backyard, front yard, side yard'),
  kind(
    'out front, out the front, at the front, front of the house',
    'front door, porch, driveway, front yard, entrance',
  ),
  kind('patio, terrace, deck, decking, veranda, verandah'),
  kind('courtyard'),
  kind('balcony'),
  kind('roof, rooftop'),
  kind('pool, swimming pool, poolside'),
  kind('street, road, sidewalk, pavement'),
  kind('alley, alleyway, back alley, lane'),
  kind('shop floor, sales floor, store floor, showroom, main floor, retail floor, aisles'),
  kind('register, checkout, till, cash register, counter, cash desk, checkout counter, point of sale, cashier desk'),
  kind('stockroom, storeroom, storage room, storage, back room, supply room, inventory room', 'warehouse'),
  kind('warehouse'),
  kind('loading bay, loading dock, dock, bay, loading area, delivery bay, delivery area, loading zone, goods in'),
  kind('fitting room, changing room, dressing room'),
  kind('break room, staff room, canteen'),
  kind('seating area, seating'),
  kind('upstairs'),
  kind('downstairs'),
];

/** Words for the whole of what a station watches. The grammar knows them as "house" and "shop". */
export const SITES: Record<string, string[]> = {
  house: phraseList(
    'house, apartment, flat, cottage, cabin, bungalow, condo, residence, household, my place, our place',
  ),
  shop: phraseList(`shop, store, business, building, premises, cafe, bakery, boutique, salon, restaurant, pharmacy, bookshop,
    bookstore, gallery, clinic, deli, coffee shop`),
};

export const DOOR_PHRASES = phraseList('door, doorway, entrances, either door');
