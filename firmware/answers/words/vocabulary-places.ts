import { phraseList } from './pattern.ts';

export interface PlaceKind {
  /** The first is the kind's name. */
  phrases: string[];
  preposition: string;
  /** Kinds to try when no camera is of this one. */
  near: string[];
}

const kind = (preposition: string, phrases: string, near = ''): PlaceKind => ({
  preposition,
  phrases: phraseList(phrases),
  near: near ? phraseList(near) : [],
});

/** Each row is one kind of place, under all its common names. */
export const PLACE_KINDS: PlaceKind[] = [
  kind(
    'at',
    'front door, main door, front entrance, main entrance, street door, doorbell, shop door',
    'porch, entrance',
  ),
  kind('on', 'porch, front porch, doorstep, front step, front steps, stoop, front stoop', 'front door, entrance'),
  kind('at', 'entrance, entry, entryway, entranceway, way in, storefront, shopfront', 'front door, porch'),
  kind('at', 'back door, rear door, back entrance, rear entrance, back porch, back step, rear exit'),
  kind('at', 'side door, side entrance'),
  kind('at', 'patio door, sliding door, french doors, garden door'),
  kind('at', 'gate, front gate, main gate'),
  kind('at', 'side gate'),
  kind('at', 'back gate, rear gate'),
  kind('in', 'kitchen, kitchenette, galley'),
  kind('in', 'living room, lounge, sitting room, front room, lounge room, living area, parlor, parlour', 'family room'),
  kind('in', 'family room, den, tv room, snug', 'living room'),
  kind('in', 'dining room, dining area'),
  kind('in', 'hallway, hall, corridor, passage, passageway, entrance hall, front hall, foyer, vestibule'),
  kind('in', 'lobby, reception, front desk, waiting room, waiting area, reception desk'),
  kind('on', 'landing'),
  kind('on', 'stairs, staircase, stairway, stairwell'),
  kind('in', 'bedroom'),
  kind('in', 'master bedroom, main bedroom, primary bedroom'),
  kind('in', 'guest room, spare room, guest bedroom, spare bedroom'),
  kind('in', 'nursery, baby room'),
  kind('in', 'playroom, kids room, children room'),
  kind('in', 'game room, games room, rec room'),
  kind('in', 'bathroom, restroom, washroom, toilet, loo, lavatory, shower, bath, wc, ensuite, powder room'),
  kind('in', 'office, study, home office, back office'),
  kind('in', 'basement, cellar'),
  kind('in', 'attic, loft'),
  kind('in', 'laundry room, laundry, utility room, utility'),
  kind('in', 'mudroom, boot room'),
  kind('in', 'pantry, larder'),
  kind('in', 'closet, wardrobe, cupboard'),
  kind('in', 'conservatory, sunroom'),
  kind('in', 'garage'),
  kind('in', 'carport'),
  kind('in', 'workshop, workroom'),
  kind('in', 'studio'),
  kind('in', 'gym'),
  kind('in', 'shed, garden shed'),
  kind('in', 'barn, stable, stables'),
  kind('in', 'greenhouse'),
  kind('on', 'driveway, drive, front drive, forecourt'),
  kind('in', 'parking lot, car park, parking, parking area, lot'),
  kind('in', 'backyard, back garden, rear garden, rear yard, back lawn', 'garden'),
  kind(
    '',
    'out back, out the back, round the back, at the back, in the back, in back, back of the house',
    'backyard, garden, back door, stockroom, alley, loading bay',
  ),
  kind('in', 'front yard, front garden, front lawn'),
  kind('in', 'side yard'),
  kind('in', 'garden, yard, lawn', 'backyard, front yard, side yard'),
  kind(
    'at',
    'out front, out the front, at the front, front of the house',
    'front door, porch, driveway, front yard, entrance',
  ),
  kind('on', 'patio, terrace, deck, decking, veranda, verandah'),
  kind('in', 'courtyard'),
  kind('on', 'balcony'),
  kind('on', 'roof, rooftop'),
  kind('at', 'pool, swimming pool, poolside'),
  kind('on', 'street, road, sidewalk, pavement'),
  kind('in', 'alley, alleyway, back alley, lane'),
  kind('on', 'shop floor, sales floor, store floor, showroom, main floor, retail floor, aisles'),
  kind(
    'at',
    'register, checkout, till, cash register, counter, cash desk, checkout counter, point of sale, cashier desk',
  ),
  kind('in', 'stockroom, storeroom, storage room, storage, back room, supply room, inventory room', 'warehouse'),
  kind('in', 'warehouse'),
  kind('in', 'loading bay, loading dock, dock, bay, loading area, delivery bay, delivery area, loading zone, goods in'),
  kind('in', 'fitting room, changing room, dressing room'),
  kind('in', 'break room, staff room, canteen'),
  kind('in', 'seating area, seating'),
  kind('', 'upstairs'),
  kind('', 'downstairs'),
];

/** Words for the whole of what a station watches. The grammar knows them as "house" and "shop". */
export const SITES: Record<string, string[]> = {
  house: phraseList(
    'house, apartment, flat, cottage, cabin, bungalow, condo, residence, household, my place, our place',
  ),
  shop: phraseList(`shop, store, business, building, premises, cafe, bakery, boutique, salon, restaurant, pharmacy, bookshop,
    bookstore, gallery, clinic, deli, coffee shop`),
};

export const DOOR_PHRASES = phraseList('door, doors, doorway, doorways, entrances, either door');
